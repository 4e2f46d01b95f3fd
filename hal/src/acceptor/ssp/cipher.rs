//! eSSP: a Diffie-Hellman exchange, then AES-128 over each frame's data and a running count.

use aes::Aes128;
use aes::cipher::{BlockDecrypt, BlockEncrypt, KeyInit};

use super::frame::{CRC, ends_in_crc};

/// Starts the data of an encrypted frame.
pub const SEALED: u8 = 0x7E;
/// Both are prime. Devices expect the generator to be the larger, and both to fit 31 bits.
pub const GENERATOR: u64 = 2_147_483_647;
pub const MODULUS: u64 = 2_147_483_579;

const BLOCK: usize = 16;

pub struct Cipher {
    aes: Aes128,
    /// A request that carries `n` is answered with `n + 1`, which the next request carries too.
    pub count: u32,
}

impl Cipher {
    pub fn new(fixed_key: u64, shared_secret: u64) -> Self {
        let key = u128::from(shared_secret) << 64 | u128::from(fixed_key);
        Self { aes: Aes128::new(&key.to_le_bytes().into()), count: 0 }
    }

    pub fn seal(&self, data: &[u8]) -> Vec<u8> {
        let mut plain = [&[data.len() as u8], &self.count.to_le_bytes()[..], data].concat();
        plain.resize((plain.len() + 2).next_multiple_of(BLOCK) - 2, 0);
        plain.extend(CRC.checksum(&plain).to_le_bytes());
        plain.chunks_exact_mut(BLOCK).for_each(|block| self.aes.encrypt_block(block.into()));
        [&[SEALED], &plain[..]].concat()
    }

    /// The data, if it was sealed with this key and carries `count`.
    pub fn unseal(&self, sealed: &[u8], count: u32) -> Option<Vec<u8>> {
        let mut plain = sealed.strip_prefix(&[SEALED]).filter(|rest| rest.len() % BLOCK == 0)?.to_vec();
        plain.chunks_exact_mut(BLOCK).for_each(|block| self.aes.decrypt_block(block.into()));
        let data = plain.get(5..5 + usize::from(*plain.first()?))?;
        (ends_in_crc(&plain) && plain[1..5] == count.to_le_bytes()).then(|| data.to_vec())
    }
}

/// `base` to the `exponent`, modulo a `modulus` above zero.
pub fn power(base: u64, exponent: u32, modulus: u64) -> u64 {
    let times = |a: u64, b: u64| (u128::from(a) * u128::from(b) % u128::from(modulus)) as u64;
    (0..u32::BITS)
        .rev()
        .fold(1, |sum, bit| times(times(sum, sum), if exponent >> bit & 1 == 1 { base } else { 1 }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_right_key_and_count_open_a_frame() {
        let cipher = Cipher::new(1, 2);
        for length in 0..40 {
            let data = vec![0x56; length];
            let sealed = cipher.seal(&data);
            assert_eq!(cipher.unseal(&sealed, 0), Some(data));
            assert_eq!(cipher.unseal(&sealed, 1), None);
            assert_eq!(Cipher::new(1, 3).unseal(&sealed, 0), None);
        }
    }

    #[test]
    fn powers_match_a_known_value_and_fermats_theorem() {
        assert_eq!(power(4, 13, 497), 445);
        assert_eq!(power(GENERATOR, MODULUS as u32 - 1, MODULUS), 1);
    }
}
