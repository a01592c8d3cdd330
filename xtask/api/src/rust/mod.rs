//! The library, from rustdoc's JSON: a line for each item's declaration, and for each of its members and
//! implementations, so that adding one changes no other line.
//!
//! The `public-api` crate doesn't follow re-exports from other crates, which are all that `carom` holds.

mod crates;
mod printer;

use rustdoc_types::{
    Attribute, Crate, GenericArg, GenericArgs, Id, Impl, Item, ItemEnum, ItemKind, StructKind,
    Type, VariantKind,
};

pub use self::crates::stand_in_for_rustdoc;
use self::crates::{Crates, Found};
use self::printer::Printer;
use crate::{Lines, Result};

pub fn lines() -> Result<Lines> {
    let (crates, mut lines) = (Crates::document()?, Lines::new());
    for (home, prefix) in crates.0.iter().zip(["", "carom_scene::"]) {
        list_module(&crates, (home, &home.index[&home.root]), prefix, &mut lines)?;
    }
    Ok(lines)
}

/// Adds all that a module exports, with `prefix` before each name.
fn list_module(crates: &Crates, (home, module): Found, prefix: &str, lines: &mut Lines) -> Result {
    let ItemEnum::Module(module) = &module.inner else { return Err("only modules nest".into()) };
    for item in module.items.iter().map(|id| &home.index[id]) {
        let (name, found) = match &item.inner {
            ItemEnum::Use(export) => {
                let found = export.id.and_then(|id| crates.find(home, id));
                let found = found.ok_or_else(|| format!("{} is another's item", export.source))?;
                (Some(&*export.name).filter(|_| !export.is_glob), found)
            }
            _ => (item.name.as_deref(), (home, item)),
        };
        match (name, &found.1.inner) {
            (None, _) => list_module(crates, found, prefix, lines)?,
            (Some(name), ItemEnum::Module(_)) => {
                list_module(crates, found, &format!("{prefix}{name}::"), lines)?;
            }
            // These are listed in full under their other names.
            (Some(name), _) if prefix == "prelude::" => _ = lines.insert(format!("{prefix}{name}")),
            (Some(name), _) => {
                let all = declaration(crates, found).into_iter().chain(impls(crates, found.1));
                lines.extend(all.map(|line| format!("{prefix}{name}: {line}")));
            }
        }
    }
    Ok(())
}

/// An item's heading, and then its fields, variants or trait methods.
fn declaration(crates: &Crates, (home, item): Found) -> Vec<String> {
    let (printer, name) = (Printer::new(crates, home), item.name.as_deref().unwrap_or_default());
    let open = item.attrs.contains(&Attribute::NonExhaustive);
    let public = if open { "#[non_exhaustive]pub" } else { "pub" };
    let heading =
        |keyword, generics| format!("{public} {keyword} {name}{}", printer.generics(generics));
    let tuple = |fields: &[Option<Id>]| {
        let field = |id: &Option<Id>| match id.map(|id| &home.index[&id].inner) {
            Some(ItemEnum::StructField(field)) => printer.type_(field),
            _ => "_".to_owned(),
        };
        let private = fields.iter().all(Option::is_none);
        if private { "/* private fields */".to_owned() } else { printer::list(fields, field) }
    };
    let (heading, members): (_, &[Id]) = match &item.inner {
        ItemEnum::Struct(it) => match (&it.kind, heading("struct", &it.generics)) {
            (StructKind::Plain { fields, .. }, heading) => (heading, fields),
            (StructKind::Tuple(fields), heading) => (format!("{heading}({});", tuple(fields)), &[]),
            (StructKind::Unit, heading) => (heading + ";", &[]),
        },
        ItemEnum::Enum(it) => (heading("enum", &it.generics), &it.variants),
        ItemEnum::Variant(it) => match &it.kind {
            VariantKind::Plain => (name.to_owned(), &[]),
            VariantKind::Tuple(fields) => (format!("{name}({})", tuple(fields)), &[]),
            VariantKind::Struct { fields, .. } => (name.to_owned(), fields),
        },
        ItemEnum::Trait(it) => {
            let colon = if it.bounds.is_empty() { "" } else { ": " };
            (heading("trait", &it.generics) + colon + &printer.bounds(&it.bounds), &it.items)
        }
        ItemEnum::TypeAlias(it) => {
            let target = printer.type_(&it.type_);
            let mut lines = vec![format!("{} = {target};", heading("type", &it.generics))];
            // An alias also promises the kind of type that it names.
            match id_of(&it.type_).map(|id| home.paths[&id].kind) {
                Some(ItemKind::Struct) => lines.push(heading("struct", &it.generics)),
                Some(ItemKind::Enum) => lines.push(heading("enum", &it.generics)),
                _ => {}
            }
            // The JSON has nothing of the standard library's variants.
            if target == "Result<T, E>" {
                lines.extend(["Ok(T)".into(), "Err(E)".into()]);
            }
            return lines;
        }
        _ => (printer.member(item), &[]),
    };
    let members = members.iter().flat_map(|id| declaration(crates, (home, &home.index[id])));
    [heading].into_iter().chain(members).collect()
}

/// The implementations that belong with a type or a trait, from any of the crates.
fn impls(crates: &Crates, item: &Item) -> Vec<String> {
    let mut lines = Vec::new();
    for (home, it) in crates.0.iter().flat_map(written_impls) {
        let ours = |id| unaliased(crates, home, id);
        let is_item = |id| ours(id).is_some_and(|found| std::ptr::eq(found, item));
        let subject = id_of(&it.for_);
        let (belongs, shows_members) = match &it.trait_ {
            None => (subject.is_some_and(is_item), true),
            // One for a type of ours is listed with that type instead.
            Some(name) if is_item(name.id) => (subject.and_then(ours).is_none(), true),
            // `From<Color> for Paint` belongs with both.
            Some(name) => (subject.into_iter().chain(argument_ids(&name.args)).any(is_item), false),
        };
        if belongs {
            let printer = Printer::new(crates, home).with_self(&it.for_);
            let members = it.items.iter().filter(|_| shows_members);
            lines.push(printer.impl_(it));
            lines.extend(members.map(|id| printer.member(&home.index[id])));
        }
    }
    lines
}

/// A crate's own implementations, without those that the compiler or the standard library gives every type.
fn written_impls(home: &Crate) -> impl Iterator<Item = (&Crate, &Impl)> {
    home.index.values().filter(|item| item.crate_id == 0).filter_map(move |item| {
        match &item.inner {
            ItemEnum::Impl(it) if !it.is_synthetic && it.blanket_impl.is_none() => Some((home, it)),
            _ => None,
        }
    })
}

/// The definition of a type or trait of ours, through any aliases.
fn unaliased<'a>(crates: &'a Crates, from: &'a Crate, id: Id) -> Option<&'a Item> {
    let (home, item) = crates.find(from, id)?;
    match &item.inner {
        ItemEnum::TypeAlias(alias) => unaliased(crates, home, id_of(&alias.type_)?),
        _ => Some(item),
    }
}

/// The named type that this is, or refers to.
fn id_of(type_: &Type) -> Option<Id> {
    match type_ {
        Type::ResolvedPath(path) => Some(path.id),
        Type::BorrowedRef { type_, .. } => id_of(type_),
        _ => None,
    }
}

fn argument_ids(args: &Option<Box<GenericArgs>>) -> Vec<Id> {
    let Some(GenericArgs::AngleBracketed { args, .. }) = args.as_deref() else { return Vec::new() };
    args.iter()
        .filter_map(|arg| if let GenericArg::Type(it) = arg { id_of(it) } else { None })
        .collect()
}
