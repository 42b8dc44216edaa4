//! A multipart body with a skill's files, or with one zip of them.

use std::convert::Infallible;

use axum::{
    extract::{FromRequest, Request},
    http::header,
};
use futures_util::stream;
use multer::Multipart;

use super::{
    body,
    upload::{explain, filename_of},
};
use crate::{
    http::{
        App,
        capacity::BodyShare,
        error::{ApiError, ApiResult},
        middleware::share::RequestShare,
    },
    service::SkillUpload,
    skill::MAX_FILES,
};

/// A folder may come with more clutter than files.
const MAX_PARTS: usize = 10 * MAX_FILES;

pub struct SkillForm(pub SkillUpload, pub BodyShare);

impl FromRequest<App> for SkillForm {
    type Rejection = ApiError;

    async fn from_request(request: Request, app: &App) -> ApiResult<Self> {
        let content_type = request.headers().get(header::CONTENT_TYPE).and_then(|value| value.to_str().ok());
        let boundary = multer::parse_boundary(content_type.unwrap_or_default()).map_err(|_| no_files())?;
        let owner = RequestShare::owner(request.extensions());
        let (bytes, share) = body::read(request, app, &owner).await?;

        let mut parts = Multipart::new(stream::iter([Ok::<_, Infallible>(bytes)]), boundary);
        let mut upload = SkillUpload { files: Vec::new(), is_default: false };
        while let Some(part) = parts.next_field().await.map_err(explain)? {
            if part.index() >= MAX_PARTS {
                return Err(ApiError::invalid(format!("files: a skill may have at most {MAX_FILES} files")));
            }
            // Clients call the parts `files`, `files[]` or `files[0]`.
            match filename_of(&part) {
                Some(path) => upload.files.push((path, part.bytes().await.map_err(explain)?)),
                None if part.name() == Some("default") => {
                    let value = part.text().await.map_err(explain)?.trim().to_lowercase();
                    upload.is_default =
                        value.parse().map_err(|_| ApiError::invalid("default: must be true or false"))?;
                }
                None => return Err(no_files()),
            }
        }
        if upload.files.is_empty() { Err(no_files()) } else { Ok(Self(upload, share)) }
    }
}

fn no_files() -> ApiError {
    ApiError::invalid(
        "files: send multipart/form-data with a zip, or with a part for each file whose filename is its path, as \
         `curl -F files=@skill.zip` does. The only other field is `default`",
    )
}
