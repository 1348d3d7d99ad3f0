//! `onecave serve`.

use super::DatabaseArgs;
use anyhow::Result;
use clap::builder::{BoolishValueParser, NonEmptyStringValueParser};
use ipnet::IpNet;
use onecave_server::{PublicUrl, Server, Settings};
use qrcode::{QrCode, render::unicode::Dense1x2};
use std::fmt::Write;
use std::io::IsTerminal;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};

/// The options of `onecave serve`.
#[derive(clap::Args)]
pub struct ServeArgs {
    /// Where to listen: ADDRESS:PORT, or either alone. 0.0.0.0 lets in your network
    #[arg(long, value_name = "ADDR", env = "ONECAVE_LISTEN", default_value_t = Settings::LISTEN, value_parser = address)]
    listen: SocketAddr,
    #[command(flatten)]
    database: DatabaseArgs,
    /// The address at which players reach the game, for links [default: the one that each player used]
    #[arg(long, value_name = "URL", env = "ONECAVE_PUBLIC_URL")]
    public_url: Option<PublicUrl>,
    /// A reverse proxy whose X-Forwarded-For is believed: an address or a range such as 10.0.0.0/8
    #[arg(long, value_name = "ADDR", env = "ONECAVE_TRUSTED_PROXY", value_delimiter = ',', value_parser = range)]
    trusted_proxy: Vec<IpNet>,
    /// Let each address ask as much as it likes, as a load test needs
    #[arg(long, env = "ONECAVE_NO_RATE_LIMIT", value_parser = BoolishValueParser::new())]
    no_rate_limit: bool,
    /// Take new players only with this code, which they bring in the link ?invite=CODE
    #[arg(long, value_name = "CODE", env = "ONECAVE_INVITE_CODE", hide_env_values = true, value_parser = NonEmptyStringValueParser::new())]
    invite_code: Option<String>,
    /// Hold runs that score more than this for your approval
    #[arg(long, value_name = "SCORE", env = "ONECAVE_HOLD_OVER", default_value_t = Settings::HOLD_OVER)]
    hold_over: u32,
    /// Keep the inputs of superseded runs this long; scores and ghosts stay for good
    #[arg(long, value_name = "DAYS", env = "ONECAVE_KEEP_INPUTS_DAYS", default_value_t = Settings::KEEP_INPUTS_DAYS,
        value_parser = clap::value_parser!(u32).range(2..))]
    keep_inputs_days: u32,
    /// Serve Prometheus metrics at /metrics on this separate address
    #[arg(long, value_name = "ADDR", env = "ONECAVE_METRICS_LISTEN", value_parser = address)]
    metrics_listen: Option<SocketAddr>,
    /// Print the address and the log as JSON, one object a line
    #[arg(long, env = "ONECAVE_JSON", value_parser = BoolishValueParser::new())]
    json: bool,
}

fn address(text: &str) -> Result<SocketAddr, String> {
    if let Ok(port) = text.trim_start_matches(':').parse()
        && !text.starts_with("::")
    {
        return Ok(SocketAddr::new(Settings::LISTEN.ip(), port));
    }
    if let Ok(ip) = text.parse() {
        return Ok(SocketAddr::new(ip, Settings::LISTEN.port()));
    }
    let found = text
        .to_socket_addrs()
        .ok()
        .and_then(|all| all.min_by_key(SocketAddr::is_ipv6));
    found.ok_or_else(|| "expected an address such as 127.0.0.1:8080 or 0.0.0.0:8080".into())
}

fn range(text: &str) -> Result<IpNet, &'static str> {
    let text = text.trim();
    let range = text
        .parse()
        .or_else(|_| text.parse::<IpAddr>().map(IpNet::from));
    range.map_err(|_| "expected an address such as 127.0.0.1, or a range such as 10.0.0.0/8")
}

/// Serves the game and its leaderboard until stopped.
pub fn serve(args: ServeArgs) -> Result<()> {
    let log = tracing_subscriber::fmt()
        .with_writer(std::io::stderr)
        .with_target(false)
        .log_internal_errors(false);
    if args.json {
        log.json().flatten_event(true).init();
    } else {
        log.init();
    }
    let settings = Settings {
        listen: args.listen,
        metrics_listen: args.metrics_listen,
        public_url: args.public_url,
        trusted_proxies: args.trusted_proxy,
        rate_limit: !args.no_rate_limit,
        invite_code: args.invite_code,
        hold_over: args.hold_over,
        keep_inputs_days: args.keep_inputs_days,
        ..Settings::new(args.database.database()?)
    };
    Server::start(settings.clone())?.run_until_stopped(|server| {
        let addresses = Addresses::of(server, &settings)?;
        if args.json {
            println!("{}", serde_json::to_string(&addresses)?);
        } else {
            print!("{}", addresses.welcome(&settings)?);
        }
        Ok(())
    })
}

/// Where a running server can be found.
#[derive(serde::Serialize)]
struct Addresses {
    /// For a browser on this machine.
    url: String,
    /// For other devices, if they can reach it.
    shared_url: Option<String>,
    metrics_url: Option<String>,
    database: String,
}

impl Addresses {
    fn of(server: &Server, settings: &Settings) -> Result<Self> {
        let (ip, port) = (server.address().ip(), server.address().port());
        let url = |ip: IpAddr| format!("http://{}/", SocketAddr::new(ip, port));
        let (own, on_network) = if ip.is_unspecified() {
            (Ipv4Addr::LOCALHOST.into(), network_address()?)
        } else {
            (ip, Some(ip).filter(|ip| !ip.is_loopback()))
        };
        Ok(Self {
            url: url(own),
            shared_url: settings
                .public_url
                .as_ref()
                .map(PublicUrl::to_string)
                .or(on_network.map(url)),
            metrics_url: server
                .metrics_address()
                .map(|address| format!("http://{address}/metrics")),
            database: settings.database.to_string(),
        })
    }

    fn welcome(&self, settings: &Settings) -> Result<String> {
        let mut text = format!(
            "Onecave is at {}\nScores are kept in {}\n",
            self.url, self.database
        );
        if let Some(url) = &self.metrics_url {
            writeln!(text, "Metrics are at {url}")?;
        }
        if settings.invite_code.is_some() {
            writeln!(
                text,
                "It is invite-only: add ?invite=CODE, with your code, to the address that you hand out"
            )?;
        }
        if let Some(url) = &self.shared_url {
            writeln!(text, "On other devices, open {url}")?;
            if settings.public_url.is_none() {
                writeln!(text, "{}", qr_code(url)?)?;
            }
        }
        Ok(text + "Ctrl-C stops it.\n")
    }
}

/// This machine's likeliest address on a home or office network.
fn network_address() -> Result<Option<IpAddr>> {
    let usable = if_addrs::get_if_addrs()?
        .into_iter()
        .filter(|link| !link.is_loopback() && !link.is_link_local());
    // Containers' bridges are mostly in 172.16.0.0/12, and VPNs in 10.0.0.0/8.
    let doubt = |ip: &IpAddr| match ip {
        IpAddr::V4(ip) => [192, 10]
            .iter()
            .position(|&first| ip.octets()[0] == first)
            .unwrap_or(2),
        IpAddr::V6(_) => 3,
    };
    Ok(usable.map(|link| link.ip()).min_by_key(doubt))
}

fn qr_code(url: &str) -> Result<String> {
    let picture = QrCode::new(url)?.render::<Dense1x2>().build();
    if !std::io::stdout().is_terminal() {
        return Ok(picture);
    }
    // Black on white, whatever the terminal's own colours: not every camera reads the reverse.
    Ok(picture
        .lines()
        .map(|line| format!("\x1b[30;107m{line}\x1b[0m"))
        .collect::<Vec<_>>()
        .join("\n"))
}
