//! Expressions other than calls.

use grundy_base::{nearest, number};
use ruff_python_ast::{self as ast, CmpOp, Expr as PyExpr, Operator, UnaryOp};
use ruff_text_size::Ranged;

use super::mentions::target_names;
use super::names::Meaning;
use super::{Resolved, Resolver, modules, refusal};
use crate::arith::{Binary, Comparison};
use crate::constant::Constant;
use crate::kind::Kind;
use crate::library::Native;
use crate::limits;
use crate::source::{Origin, Span};
use crate::tree::{Builtin, Clause, Comprehension, Expr, ExprKind, Relation, Variable};

impl<'a> Resolver<'a> {
    pub(super) fn expression(&mut self, expr: &'a PyExpr) -> Resolved<Expr> {
        Ok(Expr {
            kind: self.nested(expr, 1, |resolver| resolver.expression_kind(expr))?,
            span: self.span(expr),
        })
    }

    pub(super) fn expressions(&mut self, exprs: &'a [PyExpr]) -> Resolved<Vec<Expr>> {
        exprs.iter().map(|expr| self.expression(expr)).collect()
    }

    fn pair(&mut self, left: &'a PyExpr, right: &'a PyExpr) -> Resolved<Box<[Expr; 2]>> {
        Ok(Box::new([self.expression(left)?, self.expression(right)?]))
    }

    fn expression_kind(&mut self, expr: &'a PyExpr) -> Resolved<ExprKind> {
        let span = self.span(expr);
        Ok(match expr {
            PyExpr::NumberLiteral(literal) => self.number(literal)?,
            PyExpr::BytesLiteral(literal) => {
                let bytes = literal.value.bytes().map(|byte| Constant::Int(byte.into()));
                ExprKind::Constant(Constant::Sequence(Kind::Bytes, bytes.collect()))
            }
            PyExpr::BooleanLiteral(literal) => ExprKind::Constant(Constant::Bool(literal.value)),
            PyExpr::StringLiteral(literal) => {
                ExprKind::Constant(Constant::Text(literal.value.to_str().into()))
            }
            PyExpr::FString(string) => self.formatted(string)?,
            PyExpr::NoneLiteral(_) => ExprKind::None,
            PyExpr::Name(_) | PyExpr::Attribute(_) if let Some(constant) = self.module_constant(expr) => {
                ExprKind::Constant(constant)
            }
            PyExpr::Name(name) => ExprKind::Read(self.read(name)?),
            PyExpr::Named(named) => match &*named.target {
                PyExpr::Name(name) if self.origin != Origin::Formula => {
                    self.binds += 1;
                    ExprKind::Bind(self.assignable(name)?, Box::new(self.expression(&named.value)?))
                }
                _ => return self.refuse(expr, "`:=` cannot be used here", "write the expression out twice"),
            },
            PyExpr::BinOp(binary) if binary.op == Operator::Div => {
                ExprKind::Builtin(Builtin::Divide, Vec::from(*self.pair(&binary.left, &binary.right)?))
            }
            PyExpr::BinOp(binary) => {
                ExprKind::Binary(self.operator(binary.op, binary)?, self.pair(&binary.left, &binary.right)?)
            }
            PyExpr::UnaryOp(unary) => {
                let operand = self.expression(&unary.operand)?;
                let int = |value| Expr { kind: ExprKind::Int(value), span };
                match unary.op {
                    UnaryOp::Not => ExprKind::Not(Box::new(operand)),
                    UnaryOp::UAdd => ExprKind::Binary(Binary::Sub, Box::new([operand, int(0)])),
                    UnaryOp::USub => match operand.kind {
                        ExprKind::Int(value) => ExprKind::Int(-value),
                        ExprKind::Constant(Constant::Float(value)) => {
                            ExprKind::Constant(Constant::Float(-value))
                        }
                        _ => ExprKind::Builtin(Builtin::Negate, vec![operand]),
                    },
                    UnaryOp::Invert => ExprKind::Binary(Binary::Xor, Box::new([operand, int(-1)])),
                }
            }
            PyExpr::BoolOp(logic) => {
                let join = if logic.op.is_and() { ExprKind::And } else { ExprKind::Or };
                let values =
                    self.nested(expr, logic.values.len(), |resolver| resolver.expressions(&logic.values))?;
                let joined = values.into_iter().reduce(|a, b| Expr { kind: join(Box::new([a, b])), span });
                joined.map_or(ExprKind::None, |joined| joined.kind)
            }
            PyExpr::Compare(compare) => {
                self.nested(expr, compare.ops.len(), |resolver| resolver.comparison(compare))?
            }
            PyExpr::If(choice) => {
                let [then, condition] = *self.pair(&choice.body, &choice.test)?;
                ExprKind::Choose(Box::new([condition, then, self.expression(&choice.orelse)?]))
            }
            PyExpr::Tuple(tuple) => self.sequence(Kind::Tuple, &tuple.elts, span)?.kind,
            PyExpr::List(list) => self.sequence(Kind::List, &list.elts, span)?.kind,
            PyExpr::Set(set) => self.set(&set.elts, span)?,
            PyExpr::Dict(dict) => self.dict_display(dict)?,
            PyExpr::Subscript(item) => match &*item.slice {
                PyExpr::Slice(slice) => ExprKind::Slice(Box::new(self.slice(&item.value, slice)?)),
                index => ExprKind::Index(self.pair(&item.value, index)?),
            },
            PyExpr::Generator(generator) => {
                self.comprehension(&[&generator.elt], &generator.generators, span)?.kind
            }
            PyExpr::ListComp(list) => ExprKind::Builtin(
                Builtin::Collect(Kind::List),
                vec![self.comprehension(&[&list.elt], &list.generators, span)?],
            ),
            PyExpr::SetComp(set) => {
                ExprKind::Native(Native::Set, vec![self.comprehension(&[&set.elt], &set.generators, span)?])
            }
            PyExpr::DictComp(ast::ExprDictComp { key: Some(key), value, generators, .. }) => {
                ExprKind::Native(Native::Dict, vec![self.comprehension(&[key, value], generators, span)?])
            }
            PyExpr::Call(call) => self.call(call)?,
            PyExpr::Attribute(attribute) if let Some(module) = self.module_of(&attribute.value) => {
                let help = modules::member(module, &attribute.attr)
                    .map_or_else(|(_, help)| help, |_| "call it".to_owned());
                return self.refuse(
                    expr,
                    format!("`{module}.{}` is not a value in rules", attribute.attr),
                    help,
                );
            }
            _ => {
                let (message, help) = refusal::expression(expr);
                return self.refuse(expr, message, help);
            }
        })
    }

    /// What is sliced, and the start, the stop and the step.
    pub(super) fn slice(&mut self, items: &'a PyExpr, slice: &'a ast::ExprSlice) -> Resolved<[Expr; 4]> {
        let items = self.expression(items)?;
        let span = self.span(slice);
        let mut bound = |bound: &'a Option<Box<PyExpr>>| {
            bound.as_ref().map_or(Ok(Expr { kind: ExprKind::None, span }), |bound| self.expression(bound))
        };
        Ok([items, bound(&slice.lower)?, bound(&slice.upper)?, bound(&slice.step)?])
    }

    fn number(&self, literal: &ast::ExprNumberLiteral) -> Resolved<ExprKind> {
        let text = &self.text[literal.range()];
        match &literal.value {
            ast::Number::Int(value) if let Some(value) = value.as_i64() => Ok(ExprKind::Int(value)),
            ast::Number::Int(_) => {
                let is_mask = text.starts_with('0');
                let help = if is_mask {
                    limits::WIDE_MASK
                } else {
                    "the largest is 2^63 - 1; `math.inf` is above all"
                };
                self.refuse(literal, "overflow: this number needs more than 64 bits", help)
            }
            // On the command line `1e6` is an integer, wherever it stands.
            _ if self.origin == Origin::Formula
                && let Ok(value) = number::parse(text) =>
            {
                Ok(ExprKind::Int(value as i64))
            }
            ast::Number::Float(value) => Ok(ExprKind::Constant(Constant::Float(*value))),
            ast::Number::Complex { .. } => {
                self.refuse(literal, "complex numbers are not supported", "use a pair of numbers")
            }
        }
    }

    /// The constant of a module that an expression names, such as `math.inf`.
    fn module_constant(&self, expr: &'a PyExpr) -> Option<Constant> {
        match expr {
            // A formula has no room for an import.
            PyExpr::Name(name)
                if self.origin == Origin::Formula
                    && self.local(&name.id).is_none()
                    && self.names.meaning(&name.id).is_none() =>
            {
                modules::constant(&name.id).filter(|_| ["inf", "pi"].contains(&name.id.as_str()))
            }
            _ => modules::constant(self.function_named(expr)?),
        }
    }

    pub(super) fn operator(&self, operator: Operator, node: &impl Ranged) -> Resolved<Binary> {
        Ok(match operator {
            Operator::Add => Binary::Add,
            Operator::Sub => Binary::Sub,
            Operator::Mult => Binary::Mul,
            Operator::FloorDiv => Binary::Div,
            Operator::Mod => Binary::Mod,
            Operator::Pow => Binary::Pow,
            Operator::LShift => Binary::Shl,
            Operator::RShift => Binary::Shr,
            Operator::BitAnd => Binary::And,
            Operator::BitOr => Binary::Or,
            Operator::BitXor => Binary::Xor,
            Operator::Div => return self.refuse(node, "`/=` cannot be used here", "write `a = a / b`"),
            Operator::MatMult => return self.refuse(node, "`@` is not defined for integers", "use `*`"),
        })
    }

    fn comparison(&mut self, compare: &'a ast::ExprCompare) -> Resolved<ExprKind> {
        let first = self.expression(&compare.left)?;
        let mut rest = Vec::new();
        for (&operator, right) in compare.ops.iter().zip(&compare.comparators) {
            let relation = match operator {
                CmpOp::Eq => Relation::Order(Comparison::Eq),
                CmpOp::NotEq => Relation::Order(Comparison::Ne),
                CmpOp::Lt => Relation::Order(Comparison::Lt),
                CmpOp::LtE => Relation::Order(Comparison::Le),
                CmpOp::Gt => Relation::Order(Comparison::Gt),
                CmpOp::GtE => Relation::Order(Comparison::Ge),
                CmpOp::In | CmpOp::NotIn => Relation::In(operator == CmpOp::In),
                _ if right.is_none_literal_expr() => Relation::IsNone(operator == CmpOp::Is),
                _ => {
                    return self.refuse(
                        compare,
                        "`is` works only with `None`",
                        "compare numbers with `==` or `!=`",
                    );
                }
            };
            let is_only_searched = matches!(relation, Relation::In(_)) && compare.ops.len() == 1;
            rest.push((
                relation,
                if is_only_searched { self.iterable(right)? } else { self.expression(right)? },
            ));
        }
        Ok(ExprKind::Compare(Box::new(first), rest))
    }

    /// A generator of one element, or of a pair.
    fn comprehension(
        &mut self,
        element: &[&'a PyExpr],
        clauses: &'a [ast::Comprehension],
        span: Span,
    ) -> Resolved<Expr> {
        let levels = clauses.iter().map(|clause| 1 + clause.ifs.len()).sum();
        self.nested(element[0], levels, |resolver| {
            let binds_before = resolver.binds;
            // Only the first iterable is computed in the scope outside.
            let mut first = clauses.first().map(|clause| resolver.iterable(&clause.iter)).transpose()?;
            let outer = resolver.scope.len();
            let first_local = resolver.function.locals.len();
            for name in clauses.iter().flat_map(|clause| target_names(&clause.target)) {
                resolver.declare(name);
            }
            let mut resolved = Vec::new();
            for clause in clauses {
                if clause.is_async {
                    return resolver.refuse(
                        clause,
                        "async comprehensions are not supported",
                        "remove `async`",
                    );
                }
                let items = first.take().map_or_else(|| resolver.iterable(&clause.iter), Ok)?;
                let target = resolver.target(&clause.target)?;
                resolved.push(Clause { target, items, conditions: resolver.expressions(&clause.ifs)? });
            }
            let mut items =
                element.iter().map(|item| resolver.expression(item)).collect::<Resolved<Vec<_>>>()?;
            let element = if items.len() == 1 {
                items.remove(0)
            } else {
                Expr { kind: ExprKind::Sequence(Kind::Tuple, items), span }
            };
            resolver.scope.truncate(outer);
            let binds = resolver.binds > binds_before;
            let comprehension = Comprehension { binds, ..resolver.enclose(element, resolved, first_local) };
            Ok(Expr { kind: ExprKind::Generator(Box::new(comprehension)), span })
        })
    }

    pub(super) fn variable(&self, name: &str) -> Option<Variable> {
        self.local(name).map(Variable::Local).or(match self.names.meaning(name) {
            Some(&Meaning::Global(global)) => Some(Variable::Global(global)),
            _ => None,
        })
    }

    pub(super) fn read(&self, name: &ast::ExprName) -> Resolved<Variable> {
        let id = name.id.as_str();
        match (self.variable(id), self.names.meaning(id)) {
            (Some(variable), _) => Ok(variable),
            (None, None) if !modules::is_visible(id, self.origin) && self.inner(id).is_none() => {
                self.unknown(name)
            }
            (None, Some(Meaning::Annotation)) => {
                self.refuse(name, format!("`{id}` is not a value in rules"), "use it in annotations only")
            }
            _ => self.refuse(
                name,
                format!("`{id}` is not a value in rules"),
                format!("call it, as in `{id}(...)`"),
            ),
        }
    }

    pub(super) fn unknown<T>(&self, name: &ast::ExprName) -> Resolved<T> {
        let id = name.id.as_str();
        if let Some(help) = refusal::instead_of_builtin(id) {
            return self.refuse(name, format!("`{id}` is not supported"), help);
        }
        let known = self.scope.iter().map(|&(name, _)| name).chain(self.names.all());
        let known = known.chain(modules::builtins().map(|name| name as &str)).chain(["True", "False"]);
        let help = match nearest(id, known) {
            _ if let Some(module) =
                modules::module_with(id).filter(|_| !["count", "digits", "e"].contains(&id)) =>
            {
                format!("add `from {module} import {id}` at the top")
            }
            _ if modules::module(id).is_ok() => format!("add `import {id}` at the top"),
            Some(near) => format!("did you mean `{near}`?"),
            None => "make it a parameter, or assign it first".to_owned(),
        };
        self.refuse(name, format!("`{id}` is not defined"), help)
    }

    pub(super) fn module_of(&self, expr: &PyExpr) -> Option<&'static str> {
        let name = expr.as_name_expr().filter(|name| self.local(&name.id).is_none())?;
        match self.names.meaning(&name.id) {
            Some(Meaning::Module(module)) => Some(module),
            None if self.origin == Origin::Formula => modules::module(&name.id).ok(),
            _ => None,
        }
    }
}
