/// Declares enums that a page's script names by number. Each gets `numbered`, the inverse of `as usize`.
#[macro_export]
macro_rules! numbered {
    ($($(#[$meta:meta])* $vis:vis enum $name:ident { $($(#[$doc:meta])* $variant:ident),* $(,)? })*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $vis enum $name { $($(#[$doc])* $variant),* }

        impl $name {
            /// The variant that has this number, unless the script is of another version.
            $vis fn numbered(number: usize) -> $crate::Result<Self> {
                let unknown = || $crate::Error::new("Carom's script and its wasm don't match");
                [$(Self::$variant),*].get(number).copied().ok_or_else(unknown)
            }
        }
    )*};
}
