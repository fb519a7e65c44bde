use std::path::PathBuf;
pub fn path() -> PathBuf {
    crate::project::root().join("docs/reference.md")
}
pub fn generate(_: &crate::project::Project) -> anyhow::Result<String> {
    anyhow::bail!("not written")
}
