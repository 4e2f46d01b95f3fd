//! The commands. Results go to stdout, and logs to stderr.

pub mod rng;

use std::io;

use crate::input_file::FileError;

/// Why a command did not finish.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// Bad usage or a bad input file: exit status 2.
    #[error("{0}")]
    BadInput(String),
    /// The operation failed: exit status 1.
    #[error("{0}")]
    Failed(String),
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        Self::BadInput(error.to_string())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Failed(error.to_string())
    }
}
