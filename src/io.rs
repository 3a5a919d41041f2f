pub mod frame;
pub mod splash;
