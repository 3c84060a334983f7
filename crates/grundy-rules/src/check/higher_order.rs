//! Calls that take a function, such as `map`, `reduce` and `sorted(key=...)`. Functions are no values, so
//! each becomes a comprehension or a fold with the function written in.

use ruff_python_ast::{self as ast, Expr as PyExpr};

use super::call::{Arguments, Callee, hidden};
use super::{Checked, Checker};
use crate::constant::Constant;
use crate::source::Span;
use crate::tree::{Builtin, Clause, Comprehension, Expr, ExprKind, Fold, Kind, Target, Variable};

fn read(local: usize, span: Span) -> Expr {
    Expr { kind: ExprKind::Read(Variable::Local(local)), span }
}

/// `(element for locals in items if conditions)`.
fn generator(element: Expr, locals: &[usize], items: Expr, conditions: Vec<Expr>) -> ExprKind {
    let mut names: Vec<_> = locals.iter().map(|&local| Target::Name(Variable::Local(local))).collect();
    let target = if names.len() == 1 { names.remove(0) } else { Target::Unpack(names, None, items.span) };
    let clauses = vec![Clause { target, items, conditions }];
    ExprKind::Generator(Box::new(Comprehension { element, clauses, locals: 0..0, binds: false }))
}

impl<'a> Checker<'a> {
    /// The call, if it is one whose arguments are not all values.
    pub(super) fn higher_order(
        &mut self,
        callee: &Callee<'a>,
        call: &'a ast::ExprCall,
    ) -> Checked<Option<ExprKind>> {
        let (span, args, keywords) = (self.span(call), &*call.arguments.args, &*call.arguments.keywords);
        let expr = |kind| Expr { kind, span };
        let (Callee::Named(name) | Callee::Method(name @ "sort", Some(_))) = *callee else { return Ok(None) };
        if let ("sorted" | "sort" | "min" | "max", Some(key)) = (name, call.arguments.find_keyword("key")) {
            return self.keyed(name, key, call).map(Some);
        }
        Ok(Some(match (name, args) {
            ("dict", []) if !keywords.is_empty() => {
                let named = self.arguments(&[], keywords)?.keywords.into_iter();
                self.dict(
                    named
                        .map(|(name, value)| (expr(ExprKind::Constant(Constant::Text(name.into()))), value))
                        .collect(),
                    span,
                )
            }
            _ if !keywords.is_empty() => return Ok(None),
            ("map", [function, lists @ ..]) if !lists.is_empty() => {
                let mut lists = self.expressions(lists)?;
                let (locals, element) = self.function_argument(function, lists.len())?;
                let zipped =
                    |lists| expr(hidden("zip", vec![expr(ExprKind::Rest(lists)), expr(ExprKind::Int(0))]));
                generator(
                    element,
                    &locals,
                    if lists.len() == 1 { lists.remove(0) } else { zipped(lists) },
                    Vec::new(),
                )
            }
            ("filter", [function, items]) => {
                let items = self.expression(items)?;
                let (locals, condition) = self.function_argument(function, 1)?;
                generator(read(locals[0], span), &locals, items, vec![condition])
            }
            ("reduce", [function, items, start @ ..]) if start.len() < 2 => {
                let (items, start) = (self.expression(items)?, self.expressions(start)?.pop());
                let (start, items) = match start {
                    Some(start) => (start, items),
                    None => self.head_and_tail(items),
                };
                let (locals, step) = self.function_argument(function, 2)?;
                ExprKind::Fold(Box::new(Fold { total: locals[0], item: locals[1], start, items, step }))
            }
            ("defaultdict", [fresh, source @ ..]) if source.len() < 2 => {
                match fresh.as_name_expr().map(|name| name.id.as_str()) {
                    Some(kind @ ("int" | "list" | "set")) => hidden(
                        &format!("defaultdict_{kind}"),
                        vec![self.expressions(source)?.pop().unwrap_or(expr(ExprKind::None))],
                    ),
                    _ => {
                        return self.refuse(
                            fresh,
                            "a defaultdict holds `int`, `list` or `set`",
                            "use a dict and `.get`",
                        );
                    }
                }
            }
            ("int", [root]) if let Some(square) = self.under_root(root) => {
                hidden("float_root", vec![self.expression(square)?])
            }
            _ => return Ok(None),
        }))
    }

    /// The `n` of `n ** 0.5` or `sqrt(n)`.
    fn under_root(&mut self, root: &'a PyExpr) -> Option<&'a PyExpr> {
        match root {
            PyExpr::BinOp(ast::ExprBinOp { left, op: ast::Operator::Pow, right, .. }) => {
                matches!(right.as_number_literal_expr()?.value, ast::Number::Float(0.5)).then_some(left)
            }
            PyExpr::Call(ast::ExprCall { func, arguments, .. }) if arguments.len() == 1 => {
                let is_plain = func.is_name_expr() || func.as_attribute_expr()?.value.is_name_expr();
                (is_plain && matches!(self.callee(func), Ok(Callee::Named("sqrt"))))
                    .then(|| arguments.args.first())?
            }
            _ => None,
        }
    }

    fn head_and_tail(&mut self, items: Expr) -> (Expr, Expr) {
        let (span, local) = (items.span, self.temporary());
        let expr = |kind| Expr { kind, span };
        let list = expr(ExprKind::Bind(
            Variable::Local(local),
            Box::new(expr(ExprKind::Builtin(Builtin::Collect(Kind::Tuple), vec![items]))),
        ));
        let tail = [read(local, span), expr(ExprKind::Int(1)), expr(ExprKind::None), expr(ExprKind::None)];
        (
            expr(ExprKind::Index(Box::new([list, expr(ExprKind::Int(0))]))),
            expr(ExprKind::Slice(Box::new(tail))),
        )
    }

    fn keyed(&mut self, name: &str, key: &'a ast::Keyword, call: &'a ast::ExprCall) -> Checked<ExprKind> {
        let span = self.span(call);
        let expr = |kind| Expr { kind, span };
        let others = call.arguments.keywords.iter().filter(|&other| !std::ptr::eq(other, key));
        let mut arguments = self.arguments(&call.arguments.args, others)?;
        let receiver = call.func.as_attribute_expr().map(|method| &*method.value).filter(|_| name == "sort");
        let items = match (receiver, name, arguments.positional.len()) {
            (Some(list), _, 0) => self.expression(list)?,
            (None, _, 1) if arguments.stars.is_empty() => arguments.positional.remove(0),
            (None, "min" | "max", 1..) => arguments.pack(0, Kind::Tuple, span),
            _ => {
                return self.refuse(
                    call,
                    format!("`{name}` cannot take these arguments"),
                    "give it the items, and the rest by name",
                );
            }
        };
        let (locals, key) = self.function_argument(&key.value, 1)?;
        let pair = expr(ExprKind::Sequence(Kind::Tuple, vec![key, read(locals[0], span)]));
        let pairs = expr(generator(pair, &locals, items, Vec::new()));
        let chosen = match name {
            "min" | "max" => hidden(
                &format!("{name}_by"),
                vec![pairs, expr(ExprKind::Rest(arguments.take("default").into_iter().collect()))],
            ),
            _ => {
                hidden("sorted_by", vec![pairs, arguments.take("reverse").unwrap_or(expr(ExprKind::Int(0)))])
            }
        };
        match (arguments.keywords.first(), receiver) {
            (Some((other, _)), _) => {
                self.refuse(call, format!("`{name}` has no parameter `{other}`"), "remove it")
            }
            (None, None) => Ok(chosen),
            (None, Some(list)) => {
                let list = self.expression(list)?;
                self.changes(&list)?;
                Ok(hidden(
                    "__setslice__",
                    vec![list, expr(ExprKind::None), expr(ExprKind::None), expr(chosen)],
                ))
            }
        }
    }

    /// Locals for so many arguments, and the function's result for them. `None` gives its argument.
    fn function_argument(&mut self, function: &'a PyExpr, arity: usize) -> Checked<(Vec<usize>, Expr)> {
        let span = self.span(function);
        let locals: Vec<_> = (0..arity).map(|_| self.temporary()).collect();
        let result = match function {
            PyExpr::NoneLiteral(_) if arity == 1 => read(locals[0], span),
            PyExpr::Lambda(lambda) => {
                let plain = lambda
                    .parameters
                    .iter()
                    .flat_map(|all| &all.args)
                    .filter(|parameter| parameter.default.is_none());
                let names: Vec<_> = plain.map(|parameter| parameter.name().as_str()).collect();
                if [names.len(), lambda.parameters.as_ref().map_or(0, |all| all.len())] != [arity; 2] {
                    return self.refuse(
                        lambda,
                        format!(
                            "this `lambda` must have {}",
                            grundy_core::number::counted(arity, "plain parameter")
                        ),
                        "name each one",
                    );
                }
                let (outer, binds) = (self.scope.len(), self.binds);
                self.scope.extend(names.into_iter().zip(locals.iter().copied()));
                let body = self.expression(&lambda.body)?;
                self.scope.truncate(outer);
                if self.binds > binds {
                    return self.refuse(
                        lambda,
                        "`:=` cannot be used in a `lambda`",
                        "write a helper function",
                    );
                }
                body
            }
            _ => {
                let (callee, reads) =
                    (self.callee(function)?, locals.iter().map(|&local| read(local, span)).collect());
                Expr { kind: self.apply(callee, Arguments::of(reads), span)?, span }
            }
        };
        Ok((locals, result))
    }
}
