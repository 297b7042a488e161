use clash_shared::{
    cpu::Cpu,
    fight::{EventKind, Outcome, Setup},
    input::Input,
    roster::Fighter,
};

use crate::play::Play;

#[test]
fn it_approaches_and_beats_someone_who_stands_still() {
    for fighter in Fighter::ALL {
        let mut play = Play::new(Setup::versus([fighter, fighter.rival()], 1));
        let mut cpu = Cpu::new(1, 7);
        while play.fight.result().is_none() {
            let input = cpu.input(&play.fight);
            play.tap(1, input);
        }
        assert_eq!((play.hp()[0], play.fight.result()), (0, Some(Outcome::P2)));
    }
}

#[test]
fn it_blocks_some_attacks_and_not_all() {
    let mut play = Play::new(Setup::training([Fighter::Knight, Fighter::Ninja], 1));
    let mut cpu = Cpu::new(1, 7);
    for tick in 0..12_000 {
        let kick = if tick % 70 == 0 { Input::KICK } else { Input::NONE };
        let reply = cpu.input(&play.fight);
        play.tap_both([kick, reply]);
    }
    for kind in [EventKind::Block, EventKind::Hit] {
        assert!(play.all(kind).iter().filter(|event| event.by() == 0).count() > 5, "{kind:?}");
    }
}
