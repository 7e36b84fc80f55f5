//! The protocol's own errors. A tool that fails is not one: it has a result, which the model sees.

use serde::Serialize;

/// The `error` of a JSON-RPC response.
#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct RpcError {
    /// JSON-RPC's number for the kind of error.
    pub code: i32,
    /// The cause.
    pub message: String,
}

impl RpcError {
    /// The message is no request.
    pub fn invalid_request(cause: &(impl ToString + ?Sized)) -> Self {
        Self { code: -32600, message: cause.to_string() }
    }

    /// The server has no such method.
    pub fn method_not_found() -> Self {
        Self { code: -32601, message: "Method not found".to_owned() }
    }

    /// The method cannot take these parameters.
    pub fn invalid_params(cause: &(impl ToString + ?Sized)) -> Self {
        Self { code: -32602, message: cause.to_string() }
    }
}
