//! The program of a law as a term.
//!
//! A loop is unrolled while its variables stay constants, as when it goes through a list. A function that
//! calls itself, or whose body is a loop over its parameters, needs a *certificate*: a relation that is
//! learned from the function's values, with a lemma that the relation obeys the function's own equation.

use std::cell::RefCell;

use grundy_base::Numeration;
use grundy_core::Nimber;
use grundy_lang::arith::{Binary, Comparison, Unary};
use grundy_laws::Statement;
use grundy_laws::code::{Builtin, Callee, Expr, Function, Helper, Op, Stmt, Type};
use indexmap::IndexSet;

use crate::certificate::Certificate;
use crate::logic::{Formula, Int, Relation, Term};
use crate::obstacle::{Nonlinear, Obstacle};
use crate::path::{Path, Side};

const MOST_TURNS: usize = 300;

/// How a run of a function ends.
#[derive(Clone, Debug)]
pub(crate) enum Ending {
    Returns(Term),
    /// The function starts again, at these arguments.
    Restarts(Vec<Term>),
}

/// What a function does at some arguments.
#[derive(Default)]
pub(crate) struct Behaviour {
    /// Each ending, with where it is the one.
    pub endings: Vec<(Formula, Ending)>,
    pub failures: Vec<Formula>,
    /// Where it calls itself, and at what arguments.
    pub recursions: Vec<(Formula, Vec<Term>)>,
}

/// Runs the functions of a law on terms.
pub(crate) struct Reader<'s> {
    pub statement: &'s Statement,
    /// For each function that needs one.
    pub certificates: Vec<Option<Certificate>>,
}

/// Whether a function is known by its certificate.
pub(crate) fn needs_certificate(function: &Function) -> bool {
    let is_helper = [Helper::Gcd, Helper::NimProduct].iter().any(|helper| helper.name() == function.name);
    !is_helper && (function.recurses() || descent(function).is_some())
}

/// The loop that a function starts with, if that assigns only parameters. A turn of it is then a call.
fn descent(function: &Function) -> Option<&Stmt> {
    let first = function.body.iter().find(|statement| !matches!(statement, Stmt::List(..)))?;
    let Stmt::While(_, body) = first else { return None };
    let mut assigns_only_parameters = true;
    for statement in body {
        statement.visit(&mut |inner| {
            assigns_only_parameters &= inner.targets().iter().all(|&name| function.parameters.contains(name));
        });
    }
    if assigns_only_parameters { Some(first) } else { None }
}

impl Reader<'_> {
    /// What a function gives, and where it gives nothing.
    pub fn call(&self, index: usize, arguments: &[Term]) -> Result<(Term, Formula), Obstacle> {
        match &self.certificates[index] {
            Some(certificate) => Ok((certificate.value(arguments), !certificate.is_defined(arguments))),
            None if needs_certificate(&self.statement.functions()[index]) => Err(Obstacle::Procedure),
            None => self
                .unfolded(index, arguments)
                .map(|(value, behaviour)| (value, Formula::any(behaviour.failures))),
        }
    }

    /// What the body of a function gives, with its certificate in place of each call of itself.
    pub fn unfolded(&self, index: usize, arguments: &[Term]) -> Result<(Term, Behaviour), Obstacle> {
        let mut behaviour = self.behaviour(index, arguments)?;
        let mut value = None;
        for (reach, ending) in behaviour.endings.iter().rev() {
            let result = match ending {
                Ending::Returns(result) => result.clone(),
                Ending::Restarts(arguments) => {
                    let (result, fails) = self.call(index, arguments)?;
                    behaviour.failures.push(reach & fails);
                    behaviour.recursions.push((reach.clone(), arguments.clone()));
                    result
                }
            };
            value = Some(value.map_or(result.clone(), |later| Term::select(reach, result, later)));
        }
        Ok((value.unwrap_or_default(), behaviour))
    }

    pub fn behaviour(&self, index: usize, arguments: &[Term]) -> Result<Behaviour, Obstacle> {
        let function = &self.statement.functions()[index];
        let mut names: IndexSet<&String> = function.parameters.iter().collect();
        function.visit_statements(&mut |statement| names.extend(statement.targets()));
        let mut values = arguments.to_vec();
        values.resize(names.len(), Term::default());
        let call = Call { reader: self, index, function, names, behaviour: RefCell::default() };
        let mut path = Path { reach: true.into(), values };
        call.block(&function.body, &mut path)?;
        call.fail_if(true.into(), &path);
        Ok(call.behaviour.into_inner())
    }
}

/// One run of one function.
struct Call<'c> {
    reader: &'c Reader<'c>,
    index: usize,
    function: &'c Function,
    /// Its variables, the parameters first.
    names: IndexSet<&'c String>,
    behaviour: RefCell<Behaviour>,
}

impl Call<'_> {
    fn slot(&self, name: &String) -> usize {
        self.names.get_index_of(name).expect("a law assigns each variable that it reads")
    }

    fn fail_if(&self, condition: Formula, path: &Path) {
        self.behaviour.borrow_mut().failures.push(&path.reach & condition);
    }

    fn end(&self, ending: Ending, path: &mut Path) {
        if !path.is_dead() {
            self.behaviour.borrow_mut().endings.push((path.leave().reach, ending));
        }
    }

    fn block(&self, block: &[Stmt], path: &mut Path) -> Result<(), Obstacle> {
        for statement in block {
            if !path.is_dead() {
                self.statement(statement, path)?;
                path.require_small()?;
            }
        }
        Ok(())
    }

    fn statement(&self, statement: &Stmt, path: &mut Path) -> Result<(), Obstacle> {
        match statement {
            Stmt::List(..) => {}
            Stmt::Assign(name, value) => path.values[self.slot(name)] = self.term(value, path)?,
            Stmt::Update(name, op, value) => {
                let slot = self.slot(name);
                path.values[slot] = self.binary(*op, &path.values[slot], &self.term(value, path)?, path);
            }
            Stmt::Swap(a, b) => path.values.swap(self.slot(a), self.slot(b)),
            Stmt::Sort(names) => {
                let sorted =
                    Term::sorted(names.iter().map(|name| path.values[self.slot(name)].clone()).collect());
                for (name, value) in names.iter().zip(sorted) {
                    path.values[self.slot(name)] = value;
                }
            }
            Stmt::If(test, body) => self.when(test, path, &|path| self.block(body, path))?,
            Stmt::While(test, body)
                if descent(self.function).is_some_and(|first| std::ptr::eq(first, statement)) =>
            {
                self.when(test, path, &|path| {
                    self.block(body, path)?;
                    self.end(Ending::Restarts(path.values[..self.function.parameters.len()].to_vec()), path);
                    Ok(())
                })?;
            }
            Stmt::While(test, body) => self.unroll(test, body, MOST_TURNS, path)?,
            Stmt::Return(Expr::Call(Callee::Own(name, _), arguments)) if *name == self.function.name => {
                self.end(Ending::Restarts(self.terms(arguments, path)?), path);
            }
            Stmt::Return(value) => {
                let value = self.term(value, path)?;
                let result = match self.function.result {
                    Type::Number => value,
                    Type::Truth => Term::flag(&value.is_nonzero()),
                };
                self.end(Ending::Returns(result), path);
            }
        }
        Ok(())
    }

    fn when(
        &self,
        test: &Expr,
        path: &mut Path,
        then: &dyn Fn(&mut Path) -> Result<(), Obstacle>,
    ) -> Result<(), Obstacle> {
        let condition = self.term(test, path)?.is_nonzero();
        path.branch(&condition, |side, path| if side == Side::Then { then(path) } else { Ok(()) })
    }

    fn unroll(&self, test: &Expr, body: &[Stmt], turns_left: usize, path: &mut Path) -> Result<(), Obstacle> {
        self.when(test, path, &|path| {
            let before = path.values.clone();
            self.block(body, path)?;
            let is_constant = |(old, new): (&Term, &Term)| old == new || new.as_constant().is_some();
            if turns_left == 0 || !before.iter().zip(&path.values).all(is_constant) {
                return Err(Obstacle::Procedure);
            }
            self.unroll(test, body, turns_left - 1, path)
        })
    }

    fn terms(&self, expressions: &[Expr], path: &Path) -> Result<Vec<Term>, Obstacle> {
        expressions.iter().map(|expression| self.term(expression, path)).collect()
    }

    fn term(&self, expression: &Expr, path: &Path) -> Result<Term, Obstacle> {
        Ok(match expression {
            Expr::Int(number) => (*number).into(),
            Expr::Variable(name) => path.values[self.slot(name)].clone(),
            Expr::Item(name, index) => {
                let lists = self.function.lists();
                let (_, list) =
                    lists.iter().find(|(list, _)| list == name).expect("a function defines its lists");
                let index = self.term(index, path)?;
                self.fail_if(index.below(0) | index.at_least(list.len() as Int), path);
                Term::item(list, &index)
            }
            Expr::Negative(operand) => -&self.term(operand, path)?,
            Expr::Not(operand) => Term::flag(&self.term(operand, path)?.equals(0)),
            Expr::Binary(op @ (Op::And | Op::Or), pair) => {
                let left = self.term(&pair[0], path)?.is_nonzero();
                let goes_on = if *op == Op::And { left.clone() } else { !&left };
                let rest = Path { reach: &path.reach & goes_on, values: path.values.clone() };
                let right = self.term(&pair[1], &rest)?.is_nonzero();
                Term::flag(&if *op == Op::And { left & right } else { left | right })
            }
            Expr::Binary(op, pair) => {
                self.binary(*op, &self.term(&pair[0], path)?, &self.term(&pair[1], path)?, path)
            }
            Expr::Call(callee, arguments) => self.called(callee, &self.terms(arguments, path)?, path)?,
        })
    }

    /// The three languages agree only on some operands, and elsewhere the law is undefined.
    fn binary(&self, op: Op, a: &Term, b: &Term, path: &Path) -> Term {
        let compare = |comparison| Term::flag(&a.compared(comparison, b));
        let operator = match op {
            Op::Or => return Term::flag(&(a.is_nonzero() | b.is_nonzero())),
            Op::And => return Term::flag(&(a.is_nonzero() & b.is_nonzero())),
            Op::Eq => return compare(Comparison::Eq),
            Op::Ne => return compare(Comparison::Ne),
            Op::Lt => return compare(Comparison::Lt),
            Op::Le => return compare(Comparison::Le),
            Op::Gt => return compare(Comparison::Gt),
            Op::Ge => return compare(Comparison::Ge),
            Op::BitOr => Binary::Or,
            Op::Xor => Binary::Xor,
            Op::BitAnd => Binary::And,
            Op::Shl => Binary::Shl,
            Op::Shr => Binary::Shr,
            Op::Add => Binary::Add,
            Op::Sub => Binary::Sub,
            Op::Mul => Binary::Mul,
            Op::Div => Binary::Div,
            Op::Mod => Binary::Mod,
        };
        match operator {
            Binary::Div | Binary::Mod => self.fail_if(a.below(0) | b.at_most(0), path),
            Binary::Shl | Binary::Shr => self.fail_if(a.below(0) | b.below(0), path),
            _ => {}
        }
        Term::binary(operator, a, b)
    }

    fn called(&self, callee: &Callee, arguments: &[Term], path: &Path) -> Result<Term, Obstacle> {
        let x = &arguments[0];
        let of_natural = |operator| {
            self.fail_if(x.below(0), path);
            Term::unary(operator, x)
        };
        Ok(match callee {
            Callee::Builtin(Builtin::Min) => x.min(&arguments[1]),
            Callee::Builtin(Builtin::Max) => x.max(&arguments[1]),
            Callee::Builtin(Builtin::Abs) => x.abs(),
            Callee::Builtin(Builtin::BitLength) => of_natural(Unary::BitLength),
            Callee::Builtin(Builtin::BitCount) => of_natural(Unary::BitCount),
            Callee::Builtin(Builtin::Isqrt) => {
                self.fail_if(x.has_no_root(), path);
                Term::unary(Unary::Isqrt, x)
            }
            Callee::Builtin(Builtin::LeastPrimeFactor | Builtin::PrimeRank) => {
                return Err(Obstacle::Nonlinear(Nonlinear::Primes));
            }
            Callee::Helper(helper @ (Helper::Gcd | Helper::NimProduct | Helper::LeastFibonacciTerm)) => {
                self.fail_if(Formula::any(arguments.iter().map(|argument| argument.below(0))), path);
                let nim_product =
                    |pair: &[Int]| Some((Nimber(pair[0] as u64) * Nimber(pair[1] as u64)).0.into());
                match helper {
                    Helper::Gcd => Term::binary(Binary::Gcd, x, &arguments[1]),
                    Helper::NimProduct => Term::tabulated(arguments, nim_product)
                        .ok_or(Obstacle::Nonlinear(Nonlinear::NimProduct))?,
                    _ => Term::value_of(&Relation::LowestPlace(Numeration::ZECKENDORF), arguments.to_vec()),
                }
            }
            Callee::Helper(_) | Callee::Own(..) => {
                let functions = self.reader.statement.functions();
                let index = functions.iter().position(|function| function.name == callee.name());
                let index = index.expect("a program defines its functions");
                if index == self.index {
                    self.behaviour.borrow_mut().recursions.push((path.reach.clone(), arguments.to_vec()));
                }
                let (value, fails) = self.reader.call(index, arguments)?;
                self.fail_if(fails, path);
                value
            }
        })
    }
}
