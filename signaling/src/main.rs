//! The `clash-signaling` command.

use std::process::ExitCode;

use clash_signaling::{Config, Server};

fn main() -> ExitCode {
    clash_cli::run(|config: Config| tokio::runtime::Runtime::new()?.block_on(serve(config)))
}

async fn serve(config: Config) -> anyhow::Result<()> {
    let server = Server::bind(config).await?;
    let addresses = server.addresses();
    let mut greeting = format!("Clash Circuit is served at\n  local:  {}", addresses.local_url());
    for url in addresses.lan_urls() {
        greeting += &format!("\n  LAN:    {url}");
    }
    if let Some(url) = &addresses.public_url {
        greeting += &format!("\n  public: {url}");
    }
    println!("{greeting}");
    Ok(server.run().await?)
}
