//! Private leagues and their members.

use super::Writing;
use crate::codes::{LeagueId, PlayerId, new_invite, read_invite};
use crate::db::{Connection, Value, failure};
use crate::problem::{Code, Problem, Result};

const MAX_MEMBERS: usize = 200;
const MAX_LEAGUES: usize = 20;

pub(crate) struct League {
    pub id: LeagueId,
    pub name: String,
    pub invite: String,
    /// Longest-standing first, but the banned last, so that a league outlives its owner's ban. Never empty.
    pub members: Vec<PlayerId>,
    /// How many of them are not banned.
    pub size: usize,
}

impl League {
    pub fn owner(&self) -> PlayerId {
        self.members[0]
    }

    fn require_owner(&self, player: PlayerId) -> Result<()> {
        if self.owner() == player {
            Ok(())
        } else {
            Err(Code::NotOwner.because("only the league's owner may do that"))
        }
    }
}

fn find(db: &mut Connection, id: LeagueId) -> Result<Option<League>> {
    let (mut members, mut size) = (Vec::new(), 0);
    db.each("members", &[id.into()], |row| {
        members.push(PlayerId(row.int(0) as u32));
        size += usize::from(row.int(1) == 0);
    })?;
    let details = db.one("league", &[id.into()], |row| {
        (row.text(0).to_owned(), row.text(1).to_owned())
    })?;
    Ok(details
        .filter(|_| !members.is_empty())
        .map(|(name, invite)| League {
            id,
            name,
            invite,
            members,
            size,
        }))
}

/// The league, which exists only for its members.
pub(crate) fn get(db: &mut Connection, id: LeagueId, member: PlayerId) -> Result<League> {
    let league = find(db, id)?.filter(|league| league.members.contains(&member));
    league.ok_or_else(|| Code::NoSuchLeague.because(format!("you are not in a league {id}")))
}

pub(crate) fn by_invite(db: &mut Connection, invite: &str) -> Result<League> {
    let unknown = || -> Problem {
        Code::NoSuchInvite.because("the invite is damaged, or has been replaced by a new one")
    };
    let invite = read_invite(invite).ok_or_else(unknown)?;
    let id = db.one("league_by_invite", &[Value::Text(&invite)], |row| {
        LeagueId(row.int(0) as u32)
    })?;
    // A banned player's own league would still show the name that they gave it.
    let league = find(db, id.ok_or_else(unknown)?)?;
    league.filter(|league| league.size > 0).ok_or_else(unknown)
}

pub(super) fn ids_of(db: &mut Connection, player: PlayerId) -> Result<Vec<LeagueId>> {
    db.all("leagues_of", &[player.into()], |row| {
        LeagueId(row.int(0) as u32)
    })
}

pub(crate) fn of(db: &mut Connection, player: PlayerId) -> Result<Vec<League>> {
    ids_of(db, player)?
        .into_iter()
        .filter_map(|id| find(db, id).transpose())
        .collect()
}

pub(crate) fn create(writing: &mut Writing, name: &str, owner: PlayerId) -> Result<League> {
    writing.head.leagues += 1;
    let id = LeagueId(
        writing
            .head
            .leagues
            .try_into()
            .map_err(|_| failure("every league id has been used"))?,
    );
    writing.db.execute(
        "add_league",
        &[id.into(), Value::Text(name), Value::Text(&new_invite())],
    )?;
    seat(writing, id, owner)
}

pub(crate) fn join(writing: &mut Writing, invite: &str, player: PlayerId) -> Result<League> {
    let league = by_invite(writing.db, invite)?;
    if league.members.contains(&player) {
        Ok(league)
    } else if league.size >= MAX_MEMBERS {
        Err(Code::LeagueFull.because(format!("a league holds at most {MAX_MEMBERS} players")))
    } else {
        seat(writing, league.id, player)
    }
}

fn seat(writing: &mut Writing, id: LeagueId, player: PlayerId) -> Result<League> {
    if ids_of(writing.db, player)?.len() >= MAX_LEAGUES {
        return Err(Code::TooManyLeagues
            .because(format!("a player can be in at most {MAX_LEAGUES} leagues")));
    }
    writing
        .db
        .execute("add_member", &[id.into(), player.into()])?;
    get(writing.db, id, player)
}

/// Removes `member` at the wish of `by`, who must be that member or the owner.
pub(crate) fn remove(
    writing: &mut Writing,
    id: LeagueId,
    member: PlayerId,
    by: PlayerId,
) -> Result<()> {
    let league = get(writing.db, id, by)?;
    if member != by {
        league.require_owner(by)?;
    }
    drop_member(writing, id, member)
}

pub(super) fn drop_member(writing: &mut Writing, id: LeagueId, member: PlayerId) -> Result<()> {
    writing
        .db
        .execute("remove_member", &[id.into(), member.into()])?;
    writing.db.execute("delete_empty_league", &[id.into()])
}

pub(crate) fn renew_invite(writing: &mut Writing, id: LeagueId, by: PlayerId) -> Result<League> {
    let league = League {
        invite: new_invite(),
        ..get(writing.db, id, by)?
    };
    league.require_owner(by)?;
    writing
        .db
        .execute("set_invite", &[id.into(), Value::Text(&league.invite)])?;
    Ok(league)
}
