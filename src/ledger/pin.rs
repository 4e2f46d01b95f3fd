//! Staff roles, and their PINs as the books keep them.

use serde::{Deserialize, Serialize};
use strum::Display;

/// So few digits cannot be kept from whoever has the card. This only stops them being read off it.
const ROUNDS: u32 = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Role {
    Attendant,
    Operator,
}

/// PBKDF2-HMAC-SHA256.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PinHash {
    salt: u64,
    hash: [u8; 32],
}

impl PinHash {
    pub fn new(pin: &str, salt: u64) -> Self {
        Self {
            salt,
            hash: pbkdf2::pbkdf2_hmac_array::<sha2::Sha256, 32>(pin.as_bytes(), &salt.to_le_bytes(), ROUNDS),
        }
    }

    pub fn matches(&self, pin: &str) -> bool {
        *self == Self::new(pin, self.salt)
    }
}
