//! Writes signatures in one form, whichever way the source has them: with `Self` and our aliases replaced by
//! what they stand for, and with every bound in a `where` clause. The spacing is that of `api/rust.txt`,
//! whose lines never change.
//!
//! It panics on syntax that the API has yet to use, rather than list it wrongly.

use std::collections::HashMap;

use rustdoc_types::{
    AssocItemConstraint, AssocItemConstraintKind, Crate, Function, GenericArg, GenericArgs,
    GenericBound, GenericParamDef, GenericParamDefKind, Generics, Impl, Item, ItemEnum, Path,
    PreciseCapturingArg, Term, TraitBoundModifier, Type, TypeAlias, Visibility, WherePredicate,
};

use super::crates::Crates;

pub struct Printer<'a> {
    crates: &'a Crates,
    /// The crate whose ids it is given.
    home: &'a Crate,
    /// What `Self` or an alias's parameters stand for.
    substitutes: HashMap<&'a str, String>,
}

/// Items.
impl<'a> Printer<'a> {
    pub fn new(crates: &'a Crates, home: &'a Crate) -> Self {
        Self { crates, home, substitutes: HashMap::new() }
    }

    pub fn with_self(mut self, type_: &Type) -> Self {
        self.substitutes.insert("Self", self.type_(type_));
        self
    }

    pub fn impl_(&self, it: &Impl) -> String {
        let name = it.trait_.as_ref().map(|name| self.path(name) + " for ").unwrap_or_default();
        let (generics, clause) = (self.generics(&it.generics), self.where_clause(&it.generics));
        format!("impl{generics} {name}{}{clause}", self.type_(&it.for_))
    }

    /// A function, a constant or a field.
    pub fn member(&self, item: &Item) -> String {
        let name = item.name.as_deref().unwrap_or_default();
        let public = if item.visibility == Visibility::Public { "pub " } else { "" };
        match &item.inner {
            ItemEnum::StructField(type_) => format!("{name}: {}", self.type_(type_)),
            ItemEnum::Function(function) => format!("{public}{}", self.function(name, function)),
            ItemEnum::AssocConst { type_, value } => {
                // rustdoc writes `_` for anything but a literal.
                let value = value.as_ref().filter(|value| *value != "_");
                let value = value.map(|value| format!(" = {value}")).unwrap_or_default();
                format!("{public}const {name}: {}{value}", self.type_(type_))
            }
            ItemEnum::Constant { type_, const_ } => {
                let value =
                    const_.value.as_ref().map(|value| format!(" = {}; // {value}", const_.expr));
                format!(
                    "{public}const {name}: {}{}",
                    self.type_(type_),
                    value.unwrap_or(";".into())
                )
            }
            other => unimplemented!("listing {other:?}"),
        }
    }

    fn function(&self, name: &str, Function { sig, generics, header, .. }: &Function) -> String {
        let flags = [
            (header.is_const, "const "),
            (header.is_async, "async "),
            (header.is_unsafe, "unsafe "),
        ];
        let flags: String = flags.iter().filter(|(on, _)| *on).map(|(_, flag)| *flag).collect();
        let inputs = list(&sig.inputs, |(name, type_)| {
            let receiver = Printer::new(self.crates, self.home).type_(type_);
            match receiver.strip_suffix("Self").filter(|_| name == "self") {
                Some(borrow) => format!("{borrow}self"),
                None => format!("{name}: {}", self.type_(type_)),
            }
        });
        let (output, clause) = (self.output(&sig.output), self.where_clause(generics));
        format!("{flags}fn {name}{}({inputs}){output}{clause}", self.generics(generics))
    }

    /// The parameters in angle brackets, without their bounds.
    pub fn generics(&self, generics: &Generics) -> String {
        let parameters = generics.params.iter().filter_map(|GenericParamDef { name, kind }| {
            Some(match kind {
                // This is an `impl Trait` argument.
                GenericParamDefKind::Type { is_synthetic: true, .. } => return None,
                GenericParamDefKind::Type { default: Some(it), .. } => {
                    format!("{name} = {}", self.type_(it))
                }
                GenericParamDefKind::Const { type_, .. } => {
                    format!("const {name}: {}", self.type_(type_))
                }
                _ => name.clone(),
            })
        });
        bracketed(parameters.collect())
    }

    fn where_clause(&self, generics: &Generics) -> String {
        let inline = generics.params.iter().filter_map(|parameter| match &parameter.kind {
            GenericParamDefKind::Type { bounds, is_synthetic: false, .. } if !bounds.is_empty() => {
                Some((parameter.name.clone(), bounds))
            }
            _ => None,
        });
        let written = generics.where_predicates.iter().map(|predicate| match predicate {
            WherePredicate::BoundPredicate { type_, bounds, .. } => (self.type_(type_), bounds),
            other => unimplemented!("listing {other:?}"),
        });
        let all = list(inline.chain(written), |(name, bounds)| {
            format!("{name}: {}", self.bounds(bounds))
        });
        if all.is_empty() { all } else { format!("where {all},") }
    }
}

/// Types.
impl Printer<'_> {
    pub fn type_(&self, type_: &Type) -> String {
        match type_ {
            Type::ResolvedPath(path) => self.path(path),
            Type::Generic(name) => self.substitutes.get(&**name).unwrap_or(name).clone(),
            Type::Primitive(name) => name.clone(),
            Type::Tuple(parts) => format!("({})", list(parts, |part| self.type_(part))),
            Type::Slice(item) => format!("[{}]", self.type_(item)),
            Type::Array { type_, len } => format!("[{}; {len}]", self.type_(type_)),
            Type::ImplTrait(bounds) => format!("impl {}", self.bounds(bounds)),
            Type::DynTrait(it) => {
                let traits = it.traits.iter().map(|it| self.path(&it.trait_));
                format!("dyn {}", traits.chain(it.lifetime.clone()).collect::<Vec<_>>().join(" + "))
            }
            Type::BorrowedRef { lifetime, is_mutable, type_ } => {
                let lifetime = lifetime.as_ref().map(|it| format!("{it} ")).unwrap_or_default();
                format!("&{lifetime}{}{}", if *is_mutable { "mut " } else { "" }, self.type_(type_))
            }
            other => unimplemented!("listing {other:?}"),
        }
    }

    pub fn bounds(&self, bounds: &[GenericBound]) -> String {
        let bounds = bounds.iter().map(|bound| match bound {
            GenericBound::TraitBound { trait_, modifier: TraitBoundModifier::Maybe, .. } => {
                format!("?{}", self.path(trait_))
            }
            GenericBound::TraitBound { trait_, .. } => self.path(trait_),
            GenericBound::Outlives(lifetime) => lifetime.clone(),
            GenericBound::Use(captures) => {
                use PreciseCapturingArg::{Lifetime, Param};
                format!("use<{}>", list(captures, |(Lifetime(name) | Param(name))| name.clone()))
            }
        });
        bounds.collect::<Vec<_>>().join(" + ")
    }

    /// The name that a type or trait is defined with, and its arguments.
    fn path(&self, path: &Path) -> String {
        let name = self.home.paths[&path.id].path.last().map_or("", String::as_str);
        let arguments = match path.args.as_deref() {
            None => Vec::new(),
            Some(GenericArgs::AngleBracketed { args, constraints }) => {
                let constraints = constraints.iter().map(|it| self.constraint(it));
                args.iter().map(|it| self.argument(it)).chain(constraints).collect()
            }
            Some(GenericArgs::Parenthesized { inputs, output }) => {
                let inputs = list(inputs, |input| self.type_(input));
                return format!("{name}({inputs}){}", self.output(output));
            }
            Some(other) => unimplemented!("listing {other:?}"),
        };
        match self.crates.find(self.home, path.id).map(|(home, item)| (home, &item.inner)) {
            Some((home, ItemEnum::TypeAlias(alias))) => {
                Printer::new(self.crates, home).expand(alias, arguments)
            }
            _ => format!("{name}{}", bracketed(arguments)),
        }
    }

    /// What an alias stands for. Parameters past the arguments take their defaults.
    fn expand(&self, alias: &TypeAlias, arguments: Vec<String>) -> String {
        let mut arguments = arguments.into_iter();
        let substitutes = alias.generics.params.iter().filter_map(|parameter| {
            let default = || match &parameter.kind {
                GenericParamDefKind::Type { default, .. } => {
                    default.as_ref().map(|it| self.type_(it))
                }
                _ => None,
            };
            Some((&*parameter.name, arguments.next().or_else(default)?))
        });
        Printer { substitutes: substitutes.collect(), ..*self }.type_(&alias.type_)
    }

    fn argument(&self, argument: &GenericArg) -> String {
        match argument {
            GenericArg::Lifetime(lifetime) => lifetime.clone(),
            GenericArg::Type(type_) => self.type_(type_),
            other => unimplemented!("listing {other:?}"),
        }
    }

    fn constraint(&self, constraint: &AssocItemConstraint) -> String {
        match &constraint.binding {
            AssocItemConstraintKind::Equality(Term::Type(type_)) => {
                format!("{} = {}", constraint.name, self.type_(type_))
            }
            AssocItemConstraintKind::Constraint(bounds) => {
                format!("{}: {}", constraint.name, self.bounds(bounds))
            }
            other => unimplemented!("listing {other:?}"),
        }
    }

    fn output(&self, output: &Option<Type>) -> String {
        output.as_ref().map(|type_| format!(" -> {}", self.type_(type_))).unwrap_or_default()
    }
}

/// The items, with commas between them.
pub fn list<T>(items: impl IntoIterator<Item = T>, print: impl FnMut(T) -> String) -> String {
    items.into_iter().map(print).collect::<Vec<_>>().join(", ")
}

fn bracketed(items: Vec<String>) -> String {
    if items.is_empty() { String::new() } else { format!("<{}>", items.join(", ")) }
}
