#[derive(clap::Args)]
pub(super) struct Sheet {}
impl Sheet {
    pub fn run(self, _: &mut super::Session) -> Result<(), super::Stop> {
        Ok(())
    }
}
