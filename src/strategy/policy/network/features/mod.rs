//! What the networks see. Every feature is scaled to about -1 to 1.
//!
//! A [`View`] is taken once a round: the [`Game`] as a whole and every [`Base`]. [`Source`] and
//! [`Pair`] features are taken for each decision, so they include the orders given earlier in the
//! round. So do the reranker's: a [`Vicinity`], a [`Departure`] and a [`Landfall`].

mod base;
mod effect;
mod game;
mod pair;
mod vicinity;

use arrayvec::ArrayVec;
pub use base::{BASE_FEATURES, Base};
pub use effect::{DEPARTURE_FEATURES, Departure, LANDFALL_FEATURES, Landfall};
use fearless_simd::dispatch;
pub use game::{GAME_FEATURES, Game};
pub use pair::{PAIR_FEATURES, Pair, SOURCE_FEATURES, Source};
pub use vicinity::{VICINITY_FEATURES, Vicinity};

use crate::forecast::fields::Fields;
use crate::forecast::geometry::Geometry;
use crate::forecast::world::World;
use crate::lanes::{Block, MAX_CHUNKS};

/// Declares a group of named features, and the constant that counts them.
macro_rules! features {
    ($(#[$doc:meta])* $group:ident, $count:ident { $($(#[$field_doc:meta])* $name:ident,)* }) => {
        $(#[$doc])*
        pub struct $group<T> { $($(#[$field_doc])* pub $name: T,)* }

        pub const $count: usize = $group::<()>::NAMES.len();

        impl<T> $group<T> {
            pub const NAMES: &'static [&'static str] = &[$(stringify!($name)),*];

            #[inline(always)]
            pub fn into_array(self) -> [T; $count] {
                [$(self.$name),*]
            }
        }

        impl<T> From<[T; $count]> for $group<T> {
            #[inline(always)]
            fn from([$($name),*]: [T; $count]) -> Self {
                Self { $($name),* }
            }
        }
    };
}
use features;

#[derive(Default)]
pub struct View {
    pub game: [f32; GAME_FEATURES],
    /// By chunk.
    pub bases: ArrayVec<Block<BASE_FEATURES>, MAX_CHUNKS>,
}

impl View {
    /// Looks at a world whose outlooks are up to date.
    pub fn update(&mut self, geometry: &Geometry, world: &World, fields: &Fields) {
        self.bases.truncate(geometry.chunks);
        while self.bases.len() < geometry.chunks {
            self.bases.push(Block::ZERO);
        }
        dispatch!(geometry.level, simd => {
            let census = game::Census::of(simd, geometry, world, fields);
            self.game = Game::of(geometry, world, &census).into_array();
            for (chunk, block) in self.bases.iter_mut().enumerate() {
                block.store_all(Base::of(simd, chunk, (geometry, world, fields), &census).into_array());
            }
        });
    }
}
