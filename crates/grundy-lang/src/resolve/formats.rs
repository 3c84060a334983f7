//! F-strings, `"...".format(...)` and `print`.

use ruff_python_ast::{self as ast, ConversionFlag, Expr as PyExpr, InterpolatedStringElement};

use super::arguments::then;
use super::{Resolved, Resolver};
use crate::constant::Constant;
use crate::kind::Kind;
use crate::library::Native;
use crate::source::Span;
use crate::tree::{Builtin, Expr, ExprKind, Variable};

fn text(text: &str, span: Span) -> Expr {
    Expr { kind: ExprKind::Constant(Constant::Text(text.into())), span }
}

fn native(native: Native, arguments: Vec<Expr>, span: Span) -> Expr {
    Expr { kind: ExprKind::Native(native, arguments), span }
}

/// The strings, one after another.
fn joined(mut pieces: Vec<Expr>, span: Span) -> Expr {
    if pieces.len() == 1 {
        return pieces.remove(0);
    }
    let pieces = Expr { kind: ExprKind::Sequence(Kind::Tuple, pieces), span };
    native(Native::Join, vec![text("", span), pieces], span)
}

/// A value in braces, with the pieces of its format.
fn field(value: Expr, format: Vec<Expr>, span: Span) -> Expr {
    if format.is_empty() {
        return native(Native::Str, vec![value], span);
    }
    native(Native::Format, vec![value, joined(format, span)], span)
}

/// The string before `.format`, as it is read.
struct Template<'t> {
    rest: &'t str,
    /// The local that holds each argument, with its keyword if it has one.
    arguments: Vec<(Option<&'t str>, usize)>,
    /// How many fields have been without a name, and how many have had a number.
    unnamed: usize,
    numbered: usize,
    span: Span,
}

impl Template<'_> {
    fn skip(&mut self, start: &str) -> bool {
        self.rest.strip_prefix(start).map(|rest| self.rest = rest).is_some()
    }

    /// Reads up to the first of these characters, or to the end.
    fn until(&mut self, ends: &[char]) -> &str {
        let (before, rest) = self.rest.split_at(self.rest.find(ends).unwrap_or(self.rest.len()));
        self.rest = rest;
        before
    }

    fn whole(&mut self) -> Option<Vec<Expr>> {
        let span = self.span;
        let mut pieces = Vec::new();
        while !self.rest.is_empty() {
            pieces.push(if self.skip("{{") {
                text("{", span)
            } else if self.skip("}}") {
                text("}", span)
            } else if self.skip("{") {
                field(self.argument()?, self.format()?, span)
            } else if self.rest.starts_with('}') {
                return None;
            } else {
                text(self.until(&['{', '}']), span)
            });
        }
        Some(pieces)
    }

    /// Reads the name of a field.
    fn argument(&mut self) -> Option<Expr> {
        let name = self.until(&[':', '}']).to_owned();
        let positional = |place: usize| self.arguments.get(place).filter(|(keyword, _)| keyword.is_none());
        let &(_, local) = if name.is_empty() {
            self.unnamed += 1;
            positional(self.unnamed - 1)?
        } else if name.bytes().all(|byte| byte.is_ascii_digit()) {
            self.numbered += 1;
            positional(name.parse().ok()?)?
        } else {
            self.arguments.iter().find(|(keyword, _)| *keyword == Some(&name))?
        };
        if self.unnamed > 0 && self.numbered > 0 {
            return None;
        }
        Some(Expr { kind: ExprKind::Read(Variable::Local(local)), span: self.span })
    }

    /// Reads the rest of a field.
    fn format(&mut self) -> Option<Vec<Expr>> {
        let span = self.span;
        let mut pieces = Vec::new();
        self.skip(":");
        while !self.skip("}") {
            if self.rest.is_empty() {
                return None;
            }
            if !self.skip("{") {
                pieces.push(text(self.until(&['{', '}']), span));
                continue;
            }
            pieces.push(field(self.argument()?, Vec::new(), span));
            if !self.skip("}") {
                return None;
            }
        }
        Some(pieces)
    }
}

impl<'a> Resolver<'a> {
    pub(super) fn formatted(&mut self, string: &'a ast::ExprFString) -> Resolved<ExprKind> {
        let span = self.span(string);
        let mut pieces = Vec::new();
        for part in &string.value {
            match part {
                ast::FStringPart::FString(formatted) => {
                    pieces.extend(self.pieces(&formatted.elements, span)?)
                }
                ast::FStringPart::Literal(plain) => pieces.push(text(plain, span)),
            }
        }
        Ok(joined(pieces, span).kind)
    }

    fn pieces(&mut self, elements: &'a [InterpolatedStringElement], span: Span) -> Resolved<Vec<Expr>> {
        let piece = |element: &'a InterpolatedStringElement| match element {
            InterpolatedStringElement::Literal(plain) => Ok(text(plain, span)),
            InterpolatedStringElement::Interpolation(braces) => {
                self.nested(braces, 1, |resolver| resolver.interpolated(braces, span))
            }
        };
        elements.iter().map(piece).collect()
    }

    fn interpolated(&mut self, braces: &'a ast::InterpolatedElement, span: Span) -> Resolved<Expr> {
        let value = self.expression(&braces.expression)?;
        let value = match braces.conversion {
            _ if braces.debug_text.is_some() => {
                return self.refuse(
                    braces,
                    "a `=` in an f-string works only in `print`",
                    "write the name out",
                );
            }
            ConversionFlag::None => value,
            ConversionFlag::Str => native(Native::Str, vec![value], span),
            ConversionFlag::Repr => native(Native::Repr, vec![value], span),
            ConversionFlag::Ascii => return self.refuse(braces, "`!a` is not supported", "use `!r`"),
        };
        let format = match &braces.format_spec {
            Some(format) => self.pieces(&format.elements, span)?,
            None => Vec::new(),
        };
        Ok(field(value, format, span))
    }

    /// The call, if it is `.format` of a string that is written out.
    pub(super) fn format_method(&mut self, call: &'a ast::ExprCall) -> Resolved<Option<ExprKind>> {
        let method = call.func.as_attribute_expr().filter(|method| method.attr.as_str() == "format");
        let Some(string) = method.and_then(|method| method.value.as_string_literal_expr()) else {
            return Ok(None);
        };
        let span = self.span(call);
        let given = self.arguments(&call.arguments.args, &call.arguments.keywords)?;
        if !given.stars.is_empty() {
            return self.refuse(call, "`.format` cannot take a `*`", "name each argument");
        }
        let positional = given.positional.into_iter().map(|value| (None, value));
        let named = given.keywords.into_iter().map(|(keyword, value)| (Some(keyword), value));
        let mut arguments = Vec::new();
        let mut bindings = Vec::new();
        for (keyword, value) in positional.chain(named) {
            let local = self.temporary();
            arguments.push((keyword, local));
            bindings.push(Expr { kind: ExprKind::Bind(Variable::Local(local), Box::new(value)), span });
        }
        let mut template = Template { rest: string.value.to_str(), arguments, unnamed: 0, numbered: 0, span };
        let Some(pieces) = template.whole() else {
            let help = "write `{}`, `{0}` or `{name}` for each, perhaps with a format as in `{:08b}`";
            return self.refuse(string, "the fields of this string do not fit the arguments", help);
        };
        self.after_all(call, bindings, joined(pieces, span)).map(Some)
    }

    /// `print` shows nothing. Its arguments are still computed, since that may change something or fail.
    pub(super) fn print(&mut self, call: &'a ast::ExprCall) -> Resolved<ExprKind> {
        let span = self.span(call);
        self.function.prints.get_or_insert(span);
        let mut values = Vec::new();
        let options = call.arguments.keywords.iter();
        let options = options.filter(|option| option.arg.as_ref().is_none_or(|name| name.as_str() != "file"));
        for argument in call.arguments.args.iter().chain(options.map(|option| &option.value)) {
            match argument {
                PyExpr::FString(string) => {
                    for braces in
                        string.value.elements().filter_map(InterpolatedStringElement::as_interpolation)
                    {
                        values.push(self.expression(&braces.expression)?);
                    }
                }
                PyExpr::Starred(starred) => {
                    let items = vec![self.expression(&starred.value)?];
                    values.push(Expr { kind: ExprKind::Builtin(Builtin::Collect(Kind::Tuple), items), span });
                }
                _ => values.push(self.expression(argument)?),
            }
        }
        self.after_all(call, values, Expr { kind: ExprKind::None, span })
    }

    /// `last`, computed after each of `earlier`. Each is a level of nesting.
    fn after_all(&mut self, call: &ast::ExprCall, earlier: Vec<Expr>, last: Expr) -> Resolved<ExprKind> {
        self.nested(call, earlier.len(), |_| {
            Ok(earlier.into_iter().rfold(last, |rest, first| then(first, rest)).kind)
        })
    }
}
