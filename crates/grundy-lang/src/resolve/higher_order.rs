//! Calls that take a function, such as `map`, `reduce` and `sorted(key=...)`. Functions are no values, so
//! each becomes a comprehension or a fold with the function written in.

use ruff_python_ast::{self as ast, Expr as PyExpr};
use ruff_text_size::Ranged;

use super::arguments::{Arguments, then};
use super::call::Callee;
use super::{Resolved, Resolver};
use crate::constant::Constant;
use crate::kind::{Kind, Type};
use crate::library::Native;
use crate::source::Span;
use crate::tree::{Builtin, Clause, Comprehension, Expr, ExprKind, Fold, Target, Variable};

fn read(local: usize, span: Span) -> Expr {
    Expr { kind: ExprKind::Read(Variable::Local(local)), span }
}

/// A function that is passed to another, written out for some arguments.
struct Applied {
    /// The locals that stand for its arguments.
    parameters: Vec<usize>,
    /// For a method: a local that stands for what it is called on, and the value of that.
    receiver: Option<(usize, Expr)>,
    result: Expr,
}

/// What a generator makes of a function's result for an item.
#[derive(Clone, Copy)]
enum Outcome {
    Mapped,
    Filtered,
    /// The pair of the result and the item.
    Keyed,
}

impl<'a> Resolver<'a> {
    fn generator(&self, function: Applied, outcome: Outcome, items: Expr) -> ExprKind {
        let Applied { parameters, receiver, result } = function;
        let span = result.span;
        let item = read(parameters[0], span);
        let (element, conditions) = match outcome {
            Outcome::Mapped => (result, Vec::new()),
            Outcome::Filtered => (item, vec![result]),
            Outcome::Keyed => {
                (Expr { kind: ExprKind::Sequence(Kind::Tuple, vec![result, item]), span }, Vec::new())
            }
        };
        let mut names: Vec<_> =
            parameters.iter().map(|&local| Target::Name(Variable::Local(local))).collect();
        let target = if names.len() == 1 { names.remove(0) } else { Target::Unpack(names, None, items.span) };
        let clauses = vec![Clause { target, items, conditions }];
        ExprKind::Generator(Box::new(Comprehension {
            receiver,
            is_adapter: true,
            ..self.enclose(element, clauses, parameters[0])
        }))
    }

    /// The call, if it is one whose arguments are not all values.
    pub(super) fn higher_order(
        &mut self,
        callee: &Callee<'a>,
        call: &'a ast::ExprCall,
    ) -> Resolved<Option<ExprKind>> {
        let span = self.span(call);
        let args = &*call.arguments.args;
        let keywords = &*call.arguments.keywords;
        let expr = |kind| Expr { kind, span };
        let (Callee::Named(name) | Callee::Method(name @ "sort", Some(_))) = *callee else { return Ok(None) };
        if matches!(name, "sorted" | "sort" | "min" | "max")
            && let Some(key) = call.arguments.find_keyword("key")
        {
            return self.keyed(name, key, call).map(Some);
        }
        Ok(Some(match (name, args) {
            ("print", _) => self.print(call)?,
            ("nsmallest" | "nlargest", [count, items]) => self.leading(name, count, items, call)?,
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
                let function = self.function_argument(function, lists.len())?;
                let zipped = |lists| {
                    expr(ExprKind::Native(
                        Native::Zip,
                        vec![expr(ExprKind::Rest(lists)), expr(ExprKind::Int(0))],
                    ))
                };
                let items = if lists.len() == 1 { lists.remove(0) } else { zipped(lists) };
                self.generator(function, Outcome::Mapped, items)
            }
            ("filter", [function, items]) => {
                let items = self.expression(items)?;
                let function = self.function_argument(function, 1)?;
                self.generator(function, Outcome::Filtered, items)
            }
            ("reduce", [function, items, start @ ..]) if start.len() < 2 => {
                let items = self.expression(items)?;
                let start = self.expressions(start)?.pop();
                let Applied { parameters, receiver, result: step } = self.function_argument(function, 2)?;
                let fold = ExprKind::Fold(Box::new(Fold {
                    total: parameters[0],
                    item: parameters[1],
                    start,
                    items,
                    step,
                }));
                match receiver {
                    Some((local, value)) => {
                        then(expr(ExprKind::Bind(Variable::Local(local), Box::new(value))), expr(fold)).kind
                    }
                    None => fold,
                }
            }
            ("defaultdict", [fresh, source @ ..]) if source.len() < 2 => {
                let gives_zero = |lambda: &ast::ExprLambda| {
                    lambda.parameters.is_none() && &self.text[lambda.body.range()] == "0"
                };
                let native = match self.function_named(fresh) {
                    None if fresh.as_lambda_expr().is_some_and(gives_zero) => Native::DefaultDictOfInts,
                    Some("int") => Native::DefaultDictOfInts,
                    Some("list") => Native::DefaultDictOfLists,
                    Some("set") => Native::DefaultDictOfSets,
                    _ => {
                        return self.refuse(
                            fresh,
                            "a defaultdict holds `int`, `list` or `set`",
                            "use a dict and `.get`",
                        );
                    }
                };
                let pairs = self.expressions(source)?.pop().unwrap_or(expr(ExprKind::None));
                ExprKind::Native(native, vec![pairs])
            }
            ("isinstance", [value, types]) => self.is_instance(value, types)?,
            _ => return Ok(None),
        }))
    }

    /// `nsmallest` or `nlargest`, as the start of a sorted list.
    fn leading(
        &mut self,
        name: &str,
        count: &'a PyExpr,
        items: &'a PyExpr,
        call: &'a ast::ExprCall,
    ) -> Resolved<ExprKind> {
        let span = self.span(call);
        let expr = |kind| Expr { kind, span };
        let count = self.expression(count)?;
        let items = self.expression(items)?;
        let reverse = expr(ExprKind::Int((name == "nlargest").into()));
        let sorted = match &*call.arguments.keywords {
            [] => ExprKind::Native(Native::Sorted, vec![items, reverse]),
            [key] if call.arguments.find_keyword("key").is_some() => {
                let key = self.function_argument(&key.value, 1)?;
                let pairs = expr(self.generator(key, Outcome::Keyed, items));
                ExprKind::Native(Native::SortedBy, vec![pairs, reverse])
            }
            _ => return self.refuse(call, format!("`{name}` takes only `key` by name"), "remove the others"),
        };
        Ok(ExprKind::Native(Native::Leading, vec![count, expr(sorted)]))
    }

    fn is_instance(&mut self, value: &'a PyExpr, types: &'a PyExpr) -> Resolved<ExprKind> {
        let value = self.expression(value)?;
        let span = value.span;
        let expr = |kind| Expr { kind, span };
        let local = self.temporary();
        let written = types.as_tuple_expr().map_or(std::slice::from_ref(types), |tuple| &tuple.elts);
        self.nested(types, written.len(), |resolver| {
            let mut any = expr(ExprKind::Constant(Constant::Bool(false)));
            for name in written {
                let Some(wanted) = resolver.function_named(name).and_then(Type::named) else {
                    return resolver.refuse(
                        name,
                        "this is not a type",
                        "name one such as `int`, `str` or `tuple`",
                    );
                };
                let test = expr(ExprKind::Builtin(Builtin::IsInstance(wanted), vec![read(local, span)]));
                any = expr(ExprKind::Or(Box::new([any, test])));
            }
            Ok(then(expr(ExprKind::Bind(Variable::Local(local), Box::new(value))), any).kind)
        })
    }

    fn keyed(&mut self, name: &str, key: &'a ast::Keyword, call: &'a ast::ExprCall) -> Resolved<ExprKind> {
        let span = self.span(call);
        let expr = |kind| Expr { kind, span };
        let others = call.arguments.keywords.iter().filter(|&other| !std::ptr::eq(other, key));
        let mut arguments = self.arguments(&call.arguments.args, others)?;
        let method = call.func.as_attribute_expr().filter(|_| name == "sort");
        let receiver = method.map(|method| self.expression(&method.value)).transpose()?;
        // A list that is sorted in place is named twice, so any but a plain variable gets a local.
        let mut list = None;
        let items = match (receiver, name, arguments.positional.len()) {
            (Some(receiver), _, 0) => {
                self.changes(&receiver);
                let variable = match receiver.kind {
                    ExprKind::Read(variable) => variable,
                    _ => Variable::Local(self.temporary()),
                };
                list = Some(match receiver.kind {
                    ExprKind::Read(_) => receiver,
                    _ => expr(ExprKind::Bind(variable, Box::new(receiver))),
                });
                expr(ExprKind::Builtin(Builtin::Collect(Kind::Tuple), vec![expr(ExprKind::Read(variable))]))
            }
            (None, _, 1) if arguments.stars.is_empty() => arguments.positional.remove(0),
            (None, "min" | "max", 1..) => arguments.candidates(span),
            _ => {
                return self.refuse(
                    call,
                    format!("`{name}` cannot take these arguments"),
                    "give it the items, and the rest by name",
                );
            }
        };
        let key = self.function_argument(&key.value, 1)?;
        let pairs = expr(self.generator(key, Outcome::Keyed, items));
        let mut reverse = || arguments.take("reverse").unwrap_or(expr(ExprKind::Int(0)));
        let chosen = match (list, name) {
            (Some(list), _) => ExprKind::Native(Native::SortBy, vec![list, pairs, reverse()]),
            (None, "sorted") => ExprKind::Native(Native::SortedBy, vec![pairs, reverse()]),
            (None, _) => {
                let native = if name == "min" { Native::MinBy } else { Native::MaxBy };
                let default = expr(ExprKind::Rest(arguments.take("default").into_iter().collect()));
                ExprKind::Native(native, vec![pairs, default])
            }
        };
        match arguments.keywords.first() {
            Some((other, _)) => {
                self.refuse(call, format!("`{name}` has no parameter `{other}`"), "remove it")
            }
            None => Ok(chosen),
        }
    }

    /// The function, for so many arguments. `None` gives its argument.
    fn function_argument(&mut self, function: &'a PyExpr, arity: usize) -> Resolved<Applied> {
        let span = self.span(function);
        let locals: Vec<_> = (0..arity).map(|_| self.temporary()).collect();
        let mut receiver = None;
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
                            grundy_base::number::counted(arity, "plain parameter")
                        ),
                        "name each one",
                    );
                }
                let outer = self.scope.len();
                let binds = self.binds;
                self.scope.extend(names.into_iter().zip(locals.iter().copied()));
                self.lambda_parameters.extend(&locals);
                let body = self.expression(&lambda.body)?;
                self.lambda_parameters.truncate(self.lambda_parameters.len() - arity);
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
            PyExpr::Call(getter)
                if arity == 1
                    && self.function_named(&getter.func) == Some("itemgetter")
                    && getter.arguments.len() == 1
                    && let [index] = &self.expressions(&getter.arguments.args)?[..]
                    && let ExprKind::Int(index) = index.kind =>
            {
                let pair = [read(locals[0], span), Expr { kind: ExprKind::Int(index), span }];
                Expr { kind: ExprKind::Index(Box::new(pair)), span }
            }
            _ => {
                let mut callee = self.callee(function)?;
                // Python finds the receiver of a method once, and not for each item.
                if let Callee::Method(method, Some(value)) = &mut callee {
                    if Native::method(method).is_some_and(Native::changes_receiver) {
                        self.changes(value);
                    }
                    let local = self.temporary();
                    receiver = Some((local, std::mem::replace(value, read(local, value.span))));
                }
                let reads = locals.iter().map(|&local| read(local, span)).collect();
                Expr { kind: self.apply(callee, Arguments::of(reads), span)?, span }
            }
        };
        Ok(Applied { parameters: locals, receiver, result })
    }
}
