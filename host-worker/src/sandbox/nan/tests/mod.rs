//! The rewrite against the engine's own setting, and evidence that this comparison has teeth.

mod programs;

use std::collections::{BTreeMap, BTreeSet};
use std::mem::discriminant;
use std::sync::LazyLock;

use wasmtime::wasmparser::{self, Operator, Parser, Payload};
use wasmtime::{Engine, Instance, Module, Store};

use super::rules::{Role, Rule, Width};
use super::{add_fix_ups, rewrite};
use crate::prices::Prices;
use crate::sandbox::engine::{allowed_features, settings};

const PROGRAMS: u64 = 4000;
const COMPARED_BYTES: usize = 1024;

/// A program, with what it stores for each input when the engine fixes up every NaN.
struct Case {
    text: String,
    module: Vec<u8>,
    expected: Vec<u8>,
}

static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
    let engine = engine(true);
    let case = |seed| {
        let text = programs::program(seed);
        let module = wat::parse_str(&text).unwrap();
        let expected = stored_bytes(&engine, &module);
        Case {
            text,
            module,
            expected,
        }
    };
    (0..PROGRAMS).map(case).collect()
});

static INPUTS: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| (0..24).map(programs::input).collect());

static SANDBOX: LazyLock<Engine> = LazyLock::new(|| engine(false));

fn engine(fixes_up_every_nan: bool) -> Engine {
    let mut settings = settings(&Prices::CONTRACT).unwrap();
    // Under qemu-user, thousands of the usual 4 GiB reservations would use up the machine's memory.
    settings
        .memory_reservation(0)
        .memory_reservation_for_growth(0)
        .memory_guard_size(0);
    Engine::new(settings.cranelift_nan_canonicalization(fixes_up_every_nan)).unwrap()
}

fn stored_bytes(engine: &Engine, module: &[u8]) -> Vec<u8> {
    let module = Module::from_binary(engine, module).unwrap();
    let mut store = Store::new(engine, ());
    store.set_fuel(u64::MAX).unwrap();
    store.set_epoch_deadline(1);
    let instance = Instance::new(&mut store, &module, &[]).unwrap();
    let memory = instance.get_memory(&mut store, "memory").unwrap();
    let run = instance.get_typed_func::<(), ()>(&mut store, "run");
    let run = run.unwrap();
    let mut stored = Vec::new();
    for input in &*INPUTS {
        memory.write(&mut store, 0, input).unwrap();
        run.call(&mut store, ()).unwrap();
        stored.extend(&memory.data(&store)[programs::INPUT_BYTES..COMPARED_BYTES]);
    }
    stored
}

fn operators(module: &[u8]) -> Vec<Operator<'_>> {
    let mut operators = Vec::new();
    for payload in Parser::new(0).parse_all(module) {
        if let Payload::CodeSectionEntry(body) = payload.unwrap() {
            let reader = body.get_operators_reader().unwrap();
            operators.extend(reader.into_iter().map(Result::unwrap));
        }
    }
    operators
}

fn name(operator: &Operator) -> String {
    let described = format!("{operator:?}");
    described.split(' ').next().unwrap().to_owned()
}

#[test]
fn random_programs_store_the_same_bits_as_under_the_engines_setting() {
    for case in &*CASES {
        let stored = stored_bytes(&SANDBOX, &add_fix_ups(&case.module).unwrap());
        assert!(stored == case.expected, "{}", case.text);
    }
}

/// A way to ask for fewer fix-ups than a rule does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Loosening {
    MakesNoNan,
    PassesNothingOn,
    SeesNothing,
    TakesAnyLanesAsWhole,
    TakesAnyOperandAsMask,
    TakesOtherWidthAsMask,
    DoesNotBranch,
    DoesNotJoin,
}

impl Loosening {
    const ALL: [Self; 8] = [
        Self::MakesNoNan,
        Self::PassesNothingOn,
        Self::SeesNothing,
        Self::TakesAnyLanesAsWhole,
        Self::TakesAnyOperandAsMask,
        Self::TakesOtherWidthAsMask,
        Self::DoesNotBranch,
        Self::DoesNotJoin,
    ];

    fn rule(self, operator: &Operator, width: Width) -> Rule {
        let mut rule = Rule::of(operator, width);
        let is_shuffle = matches!(operator, Operator::I8x16Shuffle { .. });
        let is_narrow_mask = matches!(operator, Operator::F32x4Lt | Operator::F32x4Ne);
        match (self, rule.role) {
            (Self::MakesNoNan, _) => rule.makes = None,
            (
                Self::PassesNothingOn,
                Role::Passes | Role::AppliesMask | Role::Gets(_) | Role::Sets(_),
            )
            | (Self::SeesNothing, Role::Sees | Role::Branches | Role::Joins) => {
                rule.role = Role::Blind;
            }
            (Self::TakesAnyLanesAsWhole, Role::Sees) if is_shuffle => rule.role = Role::Passes,
            (Self::TakesAnyOperandAsMask, Role::AppliesMask) => rule.role = Role::Passes,
            (Self::TakesOtherWidthAsMask, Role::Sees) if is_narrow_mask => {
                rule.role = Role::MakesMask
            }
            (Self::DoesNotBranch, Role::Branches | Role::Joins) => rule.role = Role::Sees,
            (Self::DoesNotJoin, Role::Joins) => rule.role = Role::Branches,
            _ => {}
        }
        rule
    }
}

/// Loosens one operator's rule for one width in one way, for every such choice. Each that drops a
/// fix-up from any program must make some program store other bits.
#[test]
fn loosening_any_one_rule_changes_what_a_program_stores() {
    let mut users = BTreeMap::<String, Vec<(Operator, &Case)>>::new();
    for case in &*CASES {
        let used = operators(&case.module).into_iter();
        for (name, operator) in used
            .map(|one| (name(&one), one))
            .collect::<BTreeMap<_, _>>()
        {
            users.entry(name).or_default().push((operator, case));
        }
    }
    let (mut caught, mut missed) = (BTreeMap::<Loosening, usize>::new(), Vec::new());
    for (name, users) in &users {
        for width in Width::BOTH {
            for loosening in Loosening::ALL {
                match is_caught(users, width, loosening) {
                    Some(true) => *caught.entry(loosening).or_default() += 1,
                    Some(false) => missed.push(format!("{name} {width:?} {loosening:?}")),
                    None => {}
                }
            }
        }
    }
    assert_eq!(missed, [""; 0], "{caught:?}");
    assert_eq!(caught[&Loosening::MakesNoNan], 48);
    assert_eq!(caught.len(), Loosening::ALL.len());
}

/// `None` if the looser rule changes no program's rewrite, as when no float can reach the operator.
fn is_caught(users: &[(Operator, &Case)], width: Width, loosening: Loosening) -> Option<bool> {
    let mut verdict = None;
    for (loosened, case) in users {
        if loosening.rule(loosened, width) == Rule::of(loosened, width) {
            continue;
        }
        let rules = |operator: &Operator, asked: Width| {
            let is_loosened = discriminant(operator) == discriminant(loosened) && asked == width;
            if is_loosened {
                loosening.rule(operator, asked)
            } else {
                Rule::of(operator, asked)
            }
        };
        let mutant = rewrite(&case.module, &rules).unwrap();
        if mutant != add_fix_ups(&case.module).unwrap() {
            if stored_bytes(&SANDBOX, &mutant) != case.expected {
                return Some(true);
            }
            verdict = Some(false);
        }
    }
    verdict
}

/// Of the parser's operators that a packer may use and that give a float, each either makes NaNs or
/// is known here to make none. So a new feature cannot bring in arithmetic unnoticed.
#[test]
fn the_list_of_operators_that_make_nans_is_complete() {
    const MAKE_NONE: &str = "Const Load Store Eq Ne Lt Gt Le Ge Abs Neg Copysign PMin PMax \
        Convert ConvertLow Reinterpret Splat ExtractLane ReplaceLane";
    macro_rules! names {
        ($(@$proposal:ident $name:ident $({ $($fields:tt)* })? => $visit:ident $arity:tt)*) => {
            [$((stringify!($proposal), stringify!($name))),*]
        };
    }
    let features = allowed_features();
    let is_allowed = |proposal: &str| {
        let proposal = proposal.to_uppercase();
        proposal == "MVP" || features.iter_names().any(|(name, _)| name == proposal)
    };
    let may_make_nans = |name: &str| {
        let mut shapes = ["F32x4", "F64x2", "F32", "F64"].iter();
        let operation = shapes.find_map(|shape| name.strip_prefix(shape));
        // A conversion's name goes on to its source, as in `ConvertI32S`.
        let stem =
            operation.and_then(|operation| operation.split("I32").next()?.split("I64").next());
        stem.is_some_and(|stem| !MAKE_NONE.split(' ').any(|known| known == stem))
    };
    let expected: BTreeSet<_> = wasmparser::for_each_operator!(names)
        .into_iter()
        .filter(|(proposal, name)| is_allowed(proposal) && may_make_nans(name))
        .map(|(_, name)| name.to_owned())
        .collect();

    let makes_nans = |one: &Operator| {
        Width::BOTH
            .iter()
            .any(|&w| Rule::of(one, w).makes.is_some())
    };
    let used = CASES.iter().flat_map(|case| operators(&case.module));
    let listed: BTreeSet<_> = used.filter(makes_nans).map(|one| name(&one)).collect();
    assert_eq!((listed.len(), listed), (48, expected));
}

#[test]
fn only_a_result_that_is_seen_gets_a_fix_up() {
    let fix_ups = |body: &str| {
        let text = format!("(module (memory 1) (func (param $x f64) (param $v v128) {body}))");
        let rewritten = add_fix_ups(&wat::parse_str(text).unwrap()).unwrap();
        let is_fix_up = |one: &&Operator| matches!(one, Operator::F64Ge | Operator::F32x4Ge);
        operators(&rewritten).iter().filter(is_fix_up).count()
    };
    let square = "(f64.mul (local.get $x) (local.get $x))";
    let until_large = "(br_if 0 (f64.lt (local.get $x) (f64.const 9)))";
    assert_eq!(
        fix_ups(&format!("(loop (local.set $x {square}) {until_large})")),
        0
    );
    assert_eq!(
        fix_ups(&format!("(f64.store (i32.const 0) (f64.sqrt {square}))")),
        1
    );
    let shuffled = |lanes: &str| {
        format!(
            "(drop (f32x4.sqrt (i8x16.shuffle {lanes} (f32x4.sqrt (local.get $v)) (local.get $v))))"
        )
    };
    assert_eq!(fix_ups(&shuffled("4 5 6 7 0 1 2 3 16 17 18 19 4 5 6 7")), 0);
    assert_eq!(fix_ups(&shuffled("4 5 6 7 0 1 2 3 16 17 18 19 5 6 7 8")), 1);
}
