//! Machine state and time to a scene. Pure.

pub mod scene;
