use proptest::{prelude::*, test_runner::RngSeed};

use crate::room_script;

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 100, ..ProptestConfig::default() })]

    #[test]
    fn a_room_keeps_its_invariants_whatever_its_members_do(script in prop::collection::vec(any::<u8>(), 1800)) {
        prop_assert!(room_script::run(&script) > 0);
    }
}
