//! `reelhouse rng`: raw generator output, for test batteries.

use std::io::{self, ErrorKind, IsTerminal, Write};

use rand_core::Rng;

use super::Failure;
use crate::rng::{self, Generator};

const CHUNK: usize = 64 * 1024;

pub fn run(bytes: u64, seed: Option<u64>) -> Result<(), Failure> {
    let stdout = io::stdout().lock();
    if stdout.is_terminal() {
        return Err(Failure::BadInput("the output is binary: send it to a file or a pipe".into()));
    }
    let generator = match seed {
        Some(seed) => Generator::repeatable(seed),
        None => Generator::from_seed(rng::seed(None).map_err(Failure::Failed)?),
    };
    pour(generator, bytes, stdout)
}

fn pour(mut generator: Generator, bytes: u64, mut out: impl Write) -> Result<(), Failure> {
    let mut buffer = vec![0; CHUNK];
    let poured = (0..bytes).step_by(CHUNK).try_for_each(|done| {
        let chunk = &mut buffer[..(bytes - done).min(CHUNK as u64) as usize];
        generator.fill_bytes(chunk);
        // As between games, so that a battery also tests the joins between keys.
        generator.cycle();
        out.write_all(chunk)
    });
    match poured.and_then(|()| out.flush()) {
        // A battery closes the pipe when it has read enough.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::Failed(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn writes_exactly_the_generators_stream() {
        for length in [0, 1, CHUNK, 2 * CHUNK + 3] {
            let (mut written, mut expected) = (Vec::new(), vec![0; length]);
            pour(Generator::repeatable(7), length as u64, &mut written).unwrap();
            Generator::repeatable(7).fill_bytes(&mut expected);
            assert!(written == expected, "{length} bytes");
        }
    }

    #[test]
    fn a_closed_pipe_is_a_clean_end_but_a_full_disk_is_not() {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        assert!(pour(Generator::repeatable(7), u64::MAX, writer).is_ok());
        assert!(pour(Generator::repeatable(7), 100, &mut [0; 10][..]).is_err());
    }
}
