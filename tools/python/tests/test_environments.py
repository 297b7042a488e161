import copy
import json
import multiprocessing
import os
import subprocess
import sys
import threading
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_api_test, parallel_seed_test

import clash_circuit
from clash_circuit import ACTIONS, ClashEnv, parallel_env, read_replay

ROOT = Path(__file__).parents[3]
PACK = ROOT / "shared/tests/samples/abbot.zip"
pytestmark = pytest.mark.filterwarnings("error")


def lab(*args):
    return json.loads(subprocess.check_output([os.environ["CLASH_LAB"], *args, "--json"]))


def play(env, seed, steps=10_000):
    """Random actions until the round ends. Gives each step's observation and reward, and the last info."""
    rng, trace = np.random.default_rng(seed), []
    for _ in range(steps):
        observation, reward, ended, _, info = env.step(rng.integers(len(ACTIONS)))
        trace.append((observation.tobytes(), reward))
        if ended:
            break
    return trace, info


def run_batch(size, steps, **options):
    env, rng = gymnasium.make_vec("ClashCircuit-v0", num_envs=size, **options), np.random.default_rng(0)
    env.reset(seed=5)
    return env, [env.step(rng.integers(len(ACTIONS), size=size)) for _ in range(steps)]


def test_it_is_the_installed_package_and_has_types():
    folder = Path(clash_circuit.__file__).parent
    assert "site-packages" in folder.parts
    assert {"py.typed", "_native.pyi"} <= {file.name for file in folder.iterdir()}


@pytest.mark.parametrize("opponent", [None, "easy"])
def test_pettingzoos_checks(opponent):
    parallel_api_test(parallel_env(opponent), num_cycles=2000)
    parallel_seed_test(lambda: parallel_env(opponent))


@pytest.mark.parametrize("opponent", ["random", "hard", "pip", "script:mash", ROOT / "networks/rules-3.network"])
def test_gymnasiums_checks(opponent):
    check_env(gymnasium.make("ClashCircuit-v0", opponent=opponent).unwrapped)


def test_a_seed_settles_a_batch_on_any_number_of_threads():
    (env, one), (_, three) = (run_batch(128, 900, opponent="random", threads=threads) for threads in (1, 3))
    assert all(np.array_equal(a[0], b[0]) and np.array_equal(a[1], b[1]) for a, b in zip(one, three, strict=True))
    assert all(step[0] in env.observation_space for step in one)
    assert len({row.tobytes() for row in one[50][0]}) == 128


def test_a_round_that_ends_begins_again_at_the_next_step():
    _, steps = run_batch(16, 900, opponent="easy")
    rewards, ended = (np.array([step[part] for step in steps]) for part in (1, 2))
    assert ended.any(axis=0).all()
    assert np.array_equal([step[4]["won"] for step in steps], ended & (rewards > 0))
    assert not rewards[1:][ended[:-1]].any() and not ended[1:][ended[:-1]].any()


def test_the_seed_option_is_the_first_resets():
    for make in [parallel_env, ClashEnv, lambda **options: clash_circuit.ClashVectorEnv(2, **options)]:
        np.testing.assert_equal(make(seed=3).reset()[0], make().reset(seed=3)[0])


def test_other_threads_run_while_a_batch_steps(tmp_path):
    # The opponent answers only once another Python thread has answered it.
    ask, answer = tmp_path / "ask", tmp_path / "answer"
    os.mkfifo(ask), os.mkfifo(answer)
    env = gymnasium.make_vec("ClashCircuit-v0", opponent=f"bot:read line; echo > {ask}; cat {answer}; cat > /dev/null")
    env.reset()
    threading.Thread(target=lambda: ask.read_text() and answer.write_text("kick\n"), daemon=True).start()
    assert env.step([0])[0].shape == (1, 128)


@pytest.mark.parametrize("opponent", ["random", "hard"])
def test_a_snapshot_plays_out_alike_every_time(opponent):
    env = ClashEnv(opponent, seed=2)
    env.reset()
    play(env, 1, steps=40)
    snapshot, twin = env.snapshot(), copy.deepcopy(env)
    first = play(env, 2)
    env.restore(snapshot)
    assert play(env, 3) != first
    env.restore(snapshot)
    assert play(env, 2) == first == play(twin, 2)


def test_a_snapshot_of_another_environment_lends_only_its_round():
    idle, hard, fresh = ClashEnv("script:idle"), ClashEnv("hard"), ClashEnv("hard")
    idle.reset()
    hard.restore(idle.snapshot())
    hard.reset(seed=1), fresh.reset(seed=1)
    assert play(hard, 1) == play(fresh, 1)
    with pytest.raises(ValueError, match="another kind of opponent"):
        hard.restore(parallel_env().snapshot())


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_batch_steps_in_a_forked_process():
    env, _ = run_batch(128, 1, opponent="random", threads=2)
    child = multiprocessing.get_context("fork").Process(target=env.step, args=[np.zeros(128, int)], daemon=True)
    child.start()
    child.join(120)
    assert child.exitcode == 0


def test_restoring_brings_the_agents_back():
    env = parallel_env("master", seed=1)
    env.reset()
    snapshot = env.snapshot()
    while env.agents:
        info = env.step({"p1": 0})[4]
    assert info == {"p1": {"result": "p2", "won": False}}
    env.restore(snapshot)
    assert env.agents == ["p1"]


def test_a_saved_replay_has_the_result_and_the_health_that_the_rewards_gave(tmp_path):
    env = ClashEnv("easy", fighters=("abbot", "Ninja"), packs=[PACK], seed=4)
    env.reset()
    trace, info = play(env, 1)
    env.save_replay(tmp_path / "round.clash")
    replay = lab("replay", tmp_path / "round.clash")
    assert (replay["result"], replay["fighters"][1]) == (info["result"], "ninja")
    expected = (replay["hp"][0] - replay["hp"][1]) / 10 + (3 if info["won"] else -3)
    assert sum(reward for _, reward in trace) == pytest.approx(expected, abs=1e-3)


def test_a_replay_gives_back_what_was_seen_and_done(tmp_path):
    env, kick = ClashEnv("script:idle", fighters=("knight", "knight"), seed=1), ACTIONS.index("kick")
    rest = ACTIONS.index("-")
    seen = [env.reset()[0]] + [env.step(kick if step % 20 == 10 else rest)[0] for step in range(200)]
    env.save_replay(tmp_path / "kicks.clash")
    observations, actions = read_replay(tmp_path / "kicks.clash")
    assert observations.shape == (len(actions), 128) and np.array_equal(observations[:10], seen[1:11])
    assert (actions == kick).sum() == 10
    assert set(read_replay(tmp_path / "kicks.clash", "p2")[1]) == {rest}


@pytest.mark.parametrize(("delay", "steps"), [(0, 1), (5, 1), (32, 5), (120, 16)])
def test_the_opponent_is_seen_as_late_as_the_delay(delay, steps):
    def first_agents_view(action):
        env = parallel_env(delay=delay, seed=1)
        env.reset()
        return [env.step({"p1": 0, "p2": action})[0]["p1"].tobytes() for _ in range(20)]

    still, jumping = first_agents_view(0), first_agents_view(ACTIONS.index("jump"))
    assert [a == b for a, b in zip(still, jumping, strict=True)].index(False) + 1 == steps


def test_a_bot_reads_what_an_agent_is_given_and_its_words_press_the_same_buttons(tmp_path):
    chosen = np.random.default_rng(1).integers(len(ACTIONS), size=150)
    (tmp_path / "answers").write_text("".join(f"{ACTIONS[action]}\n" for action in chosen))
    bot = f'bot:cd {tmp_path}; while read -r line; do echo "$line" >> lines; read -r a <&3; echo "$a"; done 3< answers'
    with_bot, both = parallel_env(bot, seed=1), parallel_env(seed=1)
    with_bot.reset()
    given = [both.reset()[0]["p2"]]
    for action in chosen:
        with_bot.step({"p1": 2})
        given.append(both.step({"p1": 2, "p2": action})[0]["p2"])
    read = [json.loads(line)["observation"] for line in (tmp_path / "lines").read_text().splitlines()]
    np.testing.assert_array_equal(np.array(read, np.float32), given[:-1])


def test_the_example_bot_beats_easy():
    bot = f"bot:{sys.executable} {ROOT / 'tools/python/examples/bot.py'}"
    assert lab("versus", bot, "easy", "--matches", "72")["win_percent"] > 70


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"opponent": "hrad"}, "no such file"),
        ({"fighters": ("knigt", None)}, "knigt"),
        ({"fighters": "knight"}, "a pair"),
        ({"packs": ["missing"]}, "missing"),
        ({"opponent": print}, "parallel_env"),
        ({"packs": PACK}, "a list"),
        ({"delay": -1}, "from 0 to 120"),
        ({"num_envs": 10**9}, "from 1 to 16384"),
    ],
)
def test_a_bad_option_is_named(options, cause):
    with pytest.raises(ValueError, match=cause):
        clash_circuit.ClashVectorEnv(**options)


def test_misuse_is_named():
    env, batch = ClashEnv("bot:echo dance; cat"), clash_circuit.ClashVectorEnv(2)
    with pytest.raises(RuntimeError, match="reset"):
        env.step(0)
    env.reset(), batch.reset()
    with pytest.raises(RuntimeError, match="dance"):
        env.step(0)
    for actions, cause in [([0, 31], "from 0 to 30"), ([0], "2 environments")]:
        with pytest.raises(ValueError, match=cause):
            batch.step(actions)
    with pytest.raises(ValueError, match="reset_mask"):
        batch.reset(options={"reset_mask": [True, False]})
    for file, cause in [(PACK, "not a Clash Circuit replay"), (ROOT / "shared/tests/replays/rooftop.clash", "roof")]:
        with pytest.raises(ValueError, match=cause):
            read_replay(file)
