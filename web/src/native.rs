//! What stands in for parts of `browser` in tests and fuzzing. Nothing here has to be waited for.

pub(crate) mod extras {
    pub(crate) use vmsslint_extras::{compress, hunks};

    pub(crate) fn are_loaded() -> bool {
        true
    }
}

pub(crate) mod codec {
    use base64::Engine;
    use base64::engine::general_purpose::URL_SAFE_NO_PAD;
    use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

    use crate::store::StoreError;

    pub(crate) fn to_base64(bytes: &[u8]) -> String {
        URL_SAFE_NO_PAD.encode(bytes)
    }

    pub(crate) async fn inflate(base64: &str, limit: usize) -> Result<Vec<u8>, StoreError> {
        let compressed = URL_SAFE_NO_PAD.decode(base64).map_err(|_| StoreError::Damaged)?;
        decompress_to_vec_zlib_with_limit(&compressed, limit).map_err(|error| match error.status {
            TINFLStatus::HasMoreOutput => StoreError::TooLarge,
            _ => StoreError::Damaged,
        })
    }
}
