//! Between rows and the model's types.

pub mod basho_rows;
pub mod decode;
pub mod encode;
