//! Machine code for integer code, by Cranelift.
//!
//! A program is compiled in two ways. A [`Lister`] writes the moves of any position to a buffer. A
//! [`Marker`] serves a fill over one table: it looks each option up itself. It fills whole rows, or else
//! leaves the lines of options of each cell to the fill's kernel.

mod arithmetic;
mod cells;
mod control;
mod floats;
mod lister;
mod marker;
mod moves;
mod runtime;
mod translator;

pub(crate) use cells::{LOST_BIT, UNKNOWN_BIT};
use cranelift_codegen::ir::{AbiParam, Signature, types::I64};
use cranelift_codegen::settings::{self, Configurable};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{FuncId, Module, default_libcall_names};
use grundy_ir::{self as ir, Program};
pub(crate) use lister::{Listed, Lister, Listing, Record};
use marker::Gathering;
pub(crate) use marker::{Lane, Marker, Marks, Run, Segment, Stopped, Target, Task};
pub(crate) use runtime::Context;
use translator::{Role, translate};

/// Takes a position and the steps that it may make. Returns the steps left, or -1 on giving up.
type Entry = unsafe extern "C" fn(context: *mut Context, position: *const u64, fuel: i64) -> i64;

/// What the code does with moves.
#[derive(Clone, Copy)]
enum Mode<'a> {
    List(Records),
    Mark(&'a Target<'a>, Gathering),
}

/// What follows the first word of each record that a lister writes.
#[derive(Clone, Copy, PartialEq)]
enum Records {
    /// One word for each coordinate, and none is negative. In scoring code, the gain follows.
    Integers,
    /// The number of a shape and the words of a position of that shape, or a gain.
    Shaped,
}

impl Records {
    #[inline]
    fn of(program: &Program) -> Self {
        match program.longest_record {
            None => Self::Integers,
            Some(_) => Self::Shaped,
        }
    }
}

/// Machine code, which is freed when this is dropped.
struct Code {
    module: Option<JITModule>,
    entry: Entry,
}

// SAFETY: the code is finished and never changes, and the module is not touched again until the drop.
unsafe impl Send for Code {}
// SAFETY: as above. All the state of a run is in its `Context`.
unsafe impl Sync for Code {}

impl Drop for Code {
    fn drop(&mut self) {
        if let Some(module) = self.module.take() {
            // SAFETY: `entry` is the only way in, and every call borrows `self`.
            unsafe { module.free_memory() };
        }
    }
}

/// Fails where Cranelift has no back end, or the system forbids making code.
fn compile(program: &Program, mode: Mode) -> Result<Code, String> {
    let mut flags = settings::builder();
    let verify = if cfg!(debug_assertions) { "true" } else { "false" };
    for (name, value) in [
        ("opt_level", "speed"),
        ("enable_verifier", verify),
        ("is_pic", "false"),
        ("use_colocated_libcalls", "false"),
        ("unwind_info", "false"),
        ("enable_probestack", "true"),
        ("probestack_strategy", "inline"),
    ] {
        flags.set(name, value).map_err(text)?;
    }
    let isa = cranelift_native::builder()?.finish(settings::Flags::new(flags)).map_err(text)?;
    if isa.pointer_type() != I64 {
        return Err("this is not a 64-bit machine".to_owned());
    }
    let mut module = JITModule::new(JITBuilder::with_isa(isa, default_libcall_names()));
    match ir::with_stack(|| define(&mut module, program, mode)) {
        Ok(entry) => {
            // SAFETY: `define` gave this function the signature of `Entry`, in the C convention.
            let entry =
                unsafe { std::mem::transmute::<*const u8, Entry>(module.get_finalized_function(entry)) };
            Ok(Code { module: Some(module), entry })
        }
        Err(error) => {
            // SAFETY: none of the code has been run or handed out.
            unsafe { module.free_memory() };
            Err(error)
        }
    }
}

fn define(module: &mut JITModule, program: &Program, mode: Mode) -> Result<FuncId, String> {
    // A helper takes the context, its depth, the address for its results, and its arguments.
    let arities = program.functions.iter().map(|function| 3 + function.parameters).chain([3]);
    let signatures: Vec<_> = arities.map(|arity| signature(module, arity)).collect();
    let ids = signatures.iter().map(|signature| module.declare_anonymous_function(signature).map_err(text));
    let ids = ids.collect::<Result<Vec<_>, _>>()?;
    let mut context = module.make_context();
    let mut scratch = FunctionBuilderContext::new();
    for (number, function) in program.functions.iter().chain([&program.moves]).enumerate() {
        context.func.signature = signatures[number].clone();
        let builder = FunctionBuilder::new(&mut context.func, &mut scratch);
        let role = if number == program.functions.len() { Role::Entry } else { Role::Helper };
        translate(builder, module, &ids, function, role, mode);
        module.define_function(ids[number], &mut context).map_err(|error| format!("{error:?}"))?;
        module.clear_context(&mut context);
    }
    module.finalize_definitions().map_err(text)?;
    Ok(ids[program.functions.len()])
}

/// A C function from so many words to one.
fn signature(module: &JITModule, arity: usize) -> Signature {
    let mut signature = module.make_signature();
    signature.params = vec![AbiParam::new(I64); arity];
    signature.returns = vec![AbiParam::new(I64)];
    signature
}

fn text(error: impl ToString) -> String {
    error.to_string()
}
