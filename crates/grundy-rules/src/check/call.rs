//! Calls: of helpers, of built-in functions, and of the two methods of integers.

use grundy_core::number::counted;
use ruff_python_ast::{self as ast, Expr as PyExpr};

use super::names::{MATH_FUNCTIONS, Meaning};
use super::{Checked, Checker, refusal};
use crate::arith::{Binary, Comparison, Unary};
use crate::tree::{Builtin, Expr, ExprKind, Kind, Variable};

pub(super) const BUILTINS: [&str; 15] = [
    "range", "min", "max", "abs", "sum", "any", "all", "len", "pow", "divmod", "list", "tuple", "reversed",
    "int", "bool",
];

pub(super) fn is_builtin(name: &str) -> bool {
    BUILTINS.contains(&name)
}

impl<'a> Checker<'a> {
    pub(super) fn call(&mut self, call: &'a ast::ExprCall) -> Checked<ExprKind> {
        match &*call.func {
            PyExpr::Name(name) if self.variable(&name.id).is_some() => self.refuse(
                name,
                format!("`{}` is a variable here, not a function", name.id),
                "rename the variable",
            ),
            PyExpr::Name(name) => match self.names.meaning(&name.id) {
                Some(&Meaning::Function(function)) => self.helper(function, &name.id, call),
                Some(Meaning::MathFunction(function)) => self.builtin(function, call),
                None if is_builtin(&name.id) => self.builtin(&name.id, call),
                None => self.unknown(name),
                Some(_) => {
                    self.refuse(name, format!("`{}` cannot be called", name.id), "define a helper function")
                }
            },
            PyExpr::Attribute(attribute) => self.method(attribute, call),
            other => {
                self.expression(other)?;
                self.refuse(other, "this is not a function", "is an operator missing before the `(`?")
            }
        }
    }

    fn method(&mut self, attribute: &'a ast::ExprAttribute, call: &'a ast::ExprCall) -> Checked<ExprKind> {
        let name = attribute.attr.as_str();
        if self.is_math(&attribute.value) {
            if MATH_FUNCTIONS.contains(&name) {
                return self.builtin(name, call);
            }
            return self.refuse(
                attribute,
                format!("`math.{name}` is not supported"),
                refusal::instead_of_math(name),
            );
        }
        let receiver = self.expression(&attribute.value)?;
        let operation = match name {
            "bit_length" => Unary::BitLength,
            "bit_count" => Unary::BitCount,
            _ => {
                return self.refuse(
                    attribute,
                    format!("`.{name}` is not supported"),
                    refusal::instead_of_method(name),
                );
            }
        };
        if !call.arguments.is_empty() {
            return self.refuse(&call.arguments, format!("`.{name}()` takes no arguments"), "remove them");
        }
        Ok(ExprKind::Builtin(Builtin::Unary(operation), vec![receiver]))
    }

    fn helper(&mut self, function: usize, name: &str, call: &'a ast::ExprCall) -> Checked<ExprKind> {
        let signature = &self.names.signatures[function];
        let (parameters, span) = (&signature.parameters, self.span(call));
        let usage = format!("it is defined as `{name}({})`", parameters.join(", "));
        let mut given: Vec<_> = self.expressions(&call.arguments.args)?.into_iter().map(Some).collect();
        if given.len() > parameters.len() {
            let message =
                format!("`{name}` takes {}, not {}", counted(parameters.len(), "argument"), given.len());
            return self.refuse(call, message, usage);
        }
        given.resize_with(parameters.len(), || None);
        for keyword in &call.arguments.keywords {
            let named =
                |parameter: &String| keyword.arg.as_ref().is_some_and(|arg| arg.as_str() == parameter);
            match parameters.iter().position(named).filter(|&index| given[index].is_none()) {
                Some(index) => given[index] = Some(self.expression(&keyword.value)?),
                None => {
                    return self.refuse(keyword, format!("`{name}` has no parameter left for this"), usage);
                }
            }
        }
        let mut arguments = Vec::new();
        for ((argument, default), parameter) in given.into_iter().zip(&signature.defaults).zip(parameters) {
            let default = default.map(|global| Expr { kind: ExprKind::Read(Variable::Global(global)), span });
            match argument.or(default) {
                Some(argument) => arguments.push(argument),
                None => return self.refuse(call, format!("`{name}` needs a value for `{parameter}`"), usage),
            }
        }
        Ok(ExprKind::Call(function, arguments))
    }

    fn builtin(&mut self, name: &str, call: &'a ast::ExprCall) -> Checked<ExprKind> {
        let span = self.span(call);
        let expr = |kind| Expr { kind, span };
        let mut args = self.expressions(&call.arguments.args)?;
        let positional = args.len();
        for keyword in &call.arguments.keywords {
            match (name, keyword.arg.as_ref().map(|arg| arg.as_str()), args.len()) {
                ("min" | "max", Some("default"), 1) | ("sum", Some("start"), 1) => {
                    args.push(self.expression(&keyword.value)?);
                }
                (_, Some("key"), _) => {
                    return self.refuse(
                        keyword,
                        "`key` is not supported",
                        "compare tuples `(key, item)` instead",
                    );
                }
                _ => {
                    return self.refuse(
                        keyword,
                        format!("`{name}` does not take this argument"),
                        "pass it by position",
                    );
                }
            }
        }
        let extreme = Builtin::Extreme(if name == "min" { Comparison::Lt } else { Comparison::Gt });
        let kind = if name == "list" { Kind::List } else { Kind::Tuple };
        let builtin = match (name, positional) {
            ("range", 1..=3) => {
                if args.len() == 1 {
                    args.insert(0, expr(ExprKind::Int(0)));
                }
                args.resize_with(3, || expr(ExprKind::Int(1)));
                Builtin::Range
            }
            ("min" | "max", 1) => extreme,
            ("min" | "max", 2..) => {
                args = vec![expr(ExprKind::Sequence(Kind::Tuple, args))];
                extreme
            }
            ("sum", 1..=2) => {
                args.resize_with(2, || expr(ExprKind::Int(0)));
                Builtin::Sum
            }
            ("any" | "all", 1) => Builtin::Find(name == "any"),
            ("len", 1) => Builtin::Len,
            ("list" | "tuple", 0) => return Ok(ExprKind::Sequence(kind, args)),
            ("list" | "tuple", 1) => Builtin::Collect(kind),
            ("reversed", 1) => Builtin::Reversed,
            ("abs", 1) => Builtin::Unary(Unary::Abs),
            ("isqrt", 1) => Builtin::Unary(Unary::Isqrt),
            ("int", 1) => Builtin::Int,
            ("bool", 1) => return Ok(ExprKind::Not(Box::new(expr(ExprKind::Not(Box::new(args.remove(0))))))),
            ("divmod", 2) => Builtin::Divmod,
            ("pow", 2) => {
                return Ok(ExprKind::Binary(Binary::Pow, Box::new([args.remove(0), args.remove(0)])));
            }
            ("pow", 3) => Builtin::PowMod,
            ("gcd", _) => Builtin::Gcd,
            _ => {
                let takes = match name {
                    "range" => "one to three arguments",
                    "min" | "max" => "at least one argument",
                    "sum" => "the items, and perhaps a start",
                    "pow" => "two or three arguments",
                    "divmod" => "two arguments",
                    _ => "one argument",
                };
                let message = format!("`{name}` cannot take {}", counted(positional, "argument"));
                return self.refuse(call, message, format!("give it {takes}"));
            }
        };
        Ok(ExprKind::Builtin(builtin, args))
    }
}
