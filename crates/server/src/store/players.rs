//! Players: joining, proving who they are, renaming and leaving.

use super::{Writing, leagues, player_numbers};
use crate::codes::{PlayerId, Token};
use crate::db::{Connection, Row, Value, failure};
use crate::problem::{Code, Result};
use foldhash::HashMap;

#[derive(Clone)]
pub(crate) struct Player {
    pub id: PlayerId,
    pub name: String,
    pub banned: bool,
    token_hash: Vec<u8>,
}

fn from_row(row: &dyn Row) -> Player {
    Player {
        id: PlayerId(row.int(0) as u32),
        name: row.text(1).to_owned(),
        token_hash: row.blob(2).to_vec(),
        banned: row.int(3) != 0,
    }
}

/// Some players, read together.
pub(crate) struct Players(HashMap<PlayerId, Player>);

impl Players {
    pub fn read(db: &mut Connection, ids: &[PlayerId]) -> Result<Self> {
        let players = db.all("players", &[Value::Ints(&player_numbers(ids))], from_row)?;
        Ok(Self(
            players
                .into_iter()
                .map(|player| (player.id, player))
                .collect(),
        ))
    }

    /// The player's name, unless they are banned or gone.
    pub fn public_name(&self, id: PlayerId) -> Option<&str> {
        self.0
            .get(&id)
            .filter(|player| !player.banned)
            .map(|player| &*player.name)
    }

    /// The player whose token this is, even if banned.
    pub fn identify(&self, token: &Token) -> Result<&Player> {
        // Timing can only reveal a prefix of the hash, which is of no use in finding the secret.
        let player = self
            .0
            .get(&token.player)
            .filter(|player| player.token_hash == token.hash());
        player
            .ok_or_else(|| Code::BadToken.because("the token is wrong, or its player was deleted"))
    }

    /// The player whose token this is, if they may take part.
    pub fn admit(&self, token: &Token) -> Result<&Player> {
        match self.identify(token)? {
            player if player.banned => {
                Err(Code::Banned.because("the operator has banned this player"))
            }
            player => Ok(player),
        }
    }
}

pub(crate) fn get(db: &mut Connection, id: PlayerId) -> Result<Player> {
    Players::read(db, &[id])?
        .0
        .remove(&id)
        .ok_or_else(|| Code::NotFound.because(format!("there is no player {id}")))
}

/// See [`Players::identify`].
pub(crate) fn identify(db: &mut Connection, token: &Token) -> Result<Player> {
    Players::read(db, &[token.player])?.identify(token).cloned()
}

/// See [`Players::admit`].
pub(crate) fn admit(db: &mut Connection, token: &Token) -> Result<Player> {
    Players::read(db, &[token.player])?.admit(token).cloned()
}

/// The newest players whose names contain `text`.
pub(crate) fn named(db: &mut Connection, text: &str) -> Result<Vec<Player>> {
    db.all("players_named", &[Value::Text(text)], from_row)
}

/// Calls `each` with the name of every player of `sorted` who is not banned or gone, and their index in it.
pub(crate) fn each_name(
    db: &mut Connection,
    sorted: &[PlayerId],
    mut each: impl FnMut(usize, &str),
) -> Result<()> {
    const PAGE: usize = 20_000;
    for (page, ids) in sorted.chunks(PAGE).enumerate() {
        let (first, last) = (ids[0], ids[ids.len() - 1]);
        let mut found = |row: &dyn Row| {
            if let Ok(index) = ids.binary_search(&PlayerId(row.int(0) as u32)) {
                each(page * PAGE + index, row.text(1));
            }
        };
        // Reading through a range costs a quarter of looking up each row in it.
        if (last.0 - first.0) as usize <= 4 * ids.len() {
            db.each("names_between", &[first.into(), last.into()], &mut found)?;
        } else {
            db.each("names", &[Value::Ints(&player_numbers(ids))], &mut found)?;
        }
    }
    Ok(())
}

/// Adds a player for each name.
pub(crate) fn add(writing: &mut Writing, names: &[String]) -> Result<Vec<Token>> {
    let next = |_| {
        writing.head.players += 1;
        let id = writing
            .head
            .players
            .try_into()
            .map_err(|_| failure("every player id has been used"))?;
        Ok(Token::generate(PlayerId(id)))
    };
    let tokens: Vec<Token> = names.iter().map(next).collect::<Result<_>>()?;
    let hashes: Vec<_> = tokens.iter().map(Token::hash).collect();
    let row = |index: usize| {
        [
            tokens[index].player.into(),
            Value::Text(&names[index]),
            Value::Blob(&hashes[index]),
        ]
    };
    writing.db.insert(
        "add_players",
        &(0..names.len()).map(row).collect::<Vec<_>>(),
    )?;
    Ok(tokens)
}

pub(crate) fn rename(writing: &mut Writing, player: PlayerId, name: &str) -> Result<()> {
    writing.log(player);
    writing
        .db
        .execute("rename_player", &[player.into(), Value::Text(name)])
}

pub(crate) fn set_banned(writing: &mut Writing, player: PlayerId, banned: bool) -> Result<()> {
    writing.log(player);
    writing
        .db
        .execute("ban_player", &[player.into(), Value::Int(banned.into())])
}

/// Removes the player and everything that is theirs.
pub(crate) fn delete(writing: &mut Writing, player: PlayerId) -> Result<()> {
    for league in leagues::ids_of(writing.db, player)? {
        leagues::drop_member(writing, league, player)?;
    }
    writing.log(player);
    [
        "delete_recordings",
        "delete_runs",
        "delete_actions",
        "delete_player",
    ]
    .iter()
    .try_for_each(|statement| writing.db.execute(statement, &[player.into()]))
}
