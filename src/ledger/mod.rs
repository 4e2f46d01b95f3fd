//! Money records, the books that they add up to, and the journal that keeps them.

mod books;
mod contracts;
pub mod export;
mod history;
pub mod journal;
mod keeper;
mod meters;
mod money;
mod pin;
mod posting;
mod record;
pub mod report;
mod returns;
mod round;
mod settings;
mod tickets;

pub use books::*;
pub use contracts::*;
pub use history::*;
pub use keeper::*;
pub use meters::*;
pub use money::*;
pub use pin::*;
pub use posting::*;
pub use record::*;
pub use returns::*;
pub use round::*;
pub use settings::*;
pub use tickets::*;
