## Rulesets, combos and callouts

rules-standard = スタンダード
rules-classic = クラシック
rules-air-rave = 空中乱舞
rules-link-combo = 連携コンボ
rules-power-chain = パワーチェーン
rules-returned-stone = 打ち返した石
rules-returned-shot = 打ち返し
rules-reversal = 切り返し
rules-burst = バースト
rules-vanish = 消失
rules-a-long-range-special-it-fades-at-the-end-of-its-flight = 遠距離の必殺技。飛びきると消えます。

## Trials

rules-full-chain = フルチェーン
rules-stunner = 気絶打ち
rules-overclock = 加速
rules-falling-star = 流れ星
rules-last-word = とどめ
rules-updraught = 上昇気流
rules-shadow-play = 影遊び
rules-crescent-fall = 三日月落とし
rules-siege = 城攻め
rules-wildfire = 野火
rules-moonrise = 月の出

## The Knight

rules-knight = ナイト
rules-walks-you-down-and-wins-by-reading-you = じりじり迫り、読み勝つ。
rules-sturdy-and-honest-with-sword-and-shield = 剣と盾の、堅実な正統派。
rules-sword-jab = 剣突き
rules-shield-kick = 盾蹴り
rules-lance-point = ランス突き
rules-meteor-slash = 流星斬り
rules-air-sword-jab = 空中剣突き
rules-air-shield-kick = 空中盾蹴り
rules-air-meteor-slash = 空中流星斬り
rules-low-thrust = 下段突き
rules-greave-cutter = すね斬り
rules-shield-rush = 盾突進
rules-siege-breaker = 城壁砕き
rules-rising-crescent = 昇り三日月
rules-comet-verdict = 彗星の裁き
rules-shield-toss = 盾投げ
rules-lion-rampant = 獅子奮迅
rules-iron-shout = 鉄の咆哮
rules-parry = 受け流し
rules-riposte = 返し突き

## The Ninja

rules-ninja = ニンジャ
rules-gets-in-and-makes-you-guess-the-side = 懐に入り、左右で惑わす。
rules-gets-in-and-makes-you-guess = 懐に入り、上下で惑わす。
rules-rushes-in-with-many-small-hits = 手数で一気に攻め込む。
rules-shadow-flurry = 影連打
rules-flip-kick = 宙返り蹴り
rules-kunai-burst = クナイ乱れ打ち
rules-air-shadow-flurry = 空中影連打
rules-air-flip-kick = 空中宙返り蹴り
rules-air-kunai-burst = 空中クナイ乱れ打ち
rules-viper-jab = まむし突き
rules-reaping-wind = 刈り風
rules-phantom-cut = 幻影斬り
rules-falcon-dive = はやぶさ落とし
rules-twin-fangs = 双牙
rules-moon-kick = 月輪蹴り
rules-thousand-shadows = 千の影
rules-falling-leaf = 木の葉落とし
rules-rising-swallow = 昇りつばめ
rules-smoke-bomb = 煙玉
rules-second-shadow = 二の影
rules-third-shadow = 三の影
rules-vanishing-step = 隠れ身
rules-shadow-slide = 影スライド
rules-falling-fang = 落ち牙
rules-creeping-fang = 地の牙
rules-double-jump = 二段ジャンプ

## The Mage

rules-mage = メイジ
rules-owns-the-space-with-fire-and-traps = 炎と罠で間合いを制す。
rules-keeps-you-out-with-staff-and-fire = 杖と炎で寄せつけない。
rules-staff-tap = 杖打ち
rules-arcane-boot = 魔導蹴り
rules-fire-orb = 火球
rules-air-staff-tap = 空中杖打ち
rules-air-arcane-boot = 空中魔導蹴り
rules-air-fire-orb = 空中火球
rules-ember-poke = 火の粉突き
rules-cinder-sweep = 灰払い
rules-blink-lance = 瞬きの槍
rules-sunfall = 落日
rules-flare-staff = 炎の杖
rules-pyre-lift = 火炎上げ
rules-rising-orb = 昇り火球
rules-supernova = 超新星
rules-ember-grip = 火炎つかみ
rules-flame-pillar = 火柱
rules-flash-point = 引火点
rules-rune-trap = ルーンの罠
rules-float = 浮遊

## Enemies

rules-grunt = チンピラ
rules-circles-you-and-waits-its-turn = 周りを囲み、順番を待つ。
rules-punch = パンチ
rules-dasher = スプリンター
rules-darts-in-from-afar-then-retreats = 遠くから飛び込み、すぐ下がる。
rules-lunge = 突進
rules-stick = 棒使い
rules-outreaches-a-jab-but-is-weak-up-close = 間合いは広いが、近くに弱い。
rules-poke = 突き
rules-brute = 大男
rules-shrugs-off-light-hits-jump-its-quake-and-punish-it = 軽い攻撃は効かない。地響きを跳んで反撃しよう。
rules-slam = 叩きつけ
rules-thrower = 石投げ
rules-keeps-away-any-strike-returns-its-stone = 距離を取る。石はどの打撃でも打ち返せる。
rules-stone = 石
rules-machete = なた使い
rules-hits-hardest-for-its-size = 体格のわりに一撃が重い。
rules-slash = 斬りつけ

## The lesson

rules-walk-up-to-the-dummy = ダミーに近づこう。
rules-land-a-punch-and-then-a-kick-within-a-second = パンチを当て、1秒以内にキックを当てよう。
rules-kick-and-press-special-as-it-lands-that-is-a-cancel = キックが当たった瞬間に必殺。これがキャンセルだ。
rules-jump-and-kick-on-the-way-down = ジャンプして、降りながらキック。
rules-the-dummy-fights-back-hold-block = ダミーが反撃してくる。ガードを押し続けよう。
rules-a-block-stops-a-strike-and-a-throw-beats-a-block-get-close-and-throw = 打撃にはガード、ガードには投げ。近づいて投げよう。
rules-now-it-throws-you-strike-first-or-press-throw-as-it-grabs = 今度は投げてくる。先に打つか、つかまれたら投げを押そう。
rules-now-it-jumps-at-you-crouch-and-press-heavy-as-it-falls = ジャンプしてくる。落ちてきたら、しゃがんで強撃だ。
rules-it-is-blocking-high-crouch-and-kick-to-sweep-it = 立ちガード中だ。しゃがみキックで足を払おう。
rules-now-it-blocks-low-hold-heavy-until-it-flashes-and-let-go = しゃがみガード中だ。強撃を光るまでためて離そう。
rules-land-your-special-it-is-slow-and-hits-hardest = 必殺技を当てよう。遅いが最も強い。

## The Golem

rules-golem = ゴーレム
rules-slow-huge-and-terrifying-up-close = 遅く、巨大で、近づけば恐ろしい。
rules-stone-fist = 石の拳
rules-air-stone-fist = 空中石の拳
rules-boulder-boot = 岩蹴り
rules-air-boulder-boot = 空中岩蹴り
rules-hammerfall = 鉄槌
rules-air-hammerfall = 空中鉄槌
rules-knuckle-drag = 地擦り拳
rules-fault-line = 断層
rules-rolling-stone = 転石
rules-rockfall = 落石
rules-battering-ram = 破城拳
rules-upheaval = 隆起
rules-mountain-maker = 造山
rules-quarry-toss = 石切り投げ
rules-eruption = 噴火
rules-shatter = 粉砕
rules-landslide = 山崩し
rules-skipping-stone = 石蹴り

## The Monk

rules-monk = モンク
rules-flows-between-stances-and-long-strings = 構えと長い連撃を流れるようにつなぐ。
rules-open-palm = 掌打
rules-air-open-palm = 空中掌打
rules-temple-kick = 山門蹴り
rules-air-temple-kick = 空中山門蹴り
rules-bell-strike = 鐘突き
rules-air-bell-strike = 空中鐘突き
rules-root-palm = 根の掌
rules-leaf-broom = 落ち葉払い
rules-pilgrim-step = 巡礼の歩
rules-heel-of-heaven = 天のかかと
rules-twin-lotus = 双蓮
rules-rising-incense = 昇り香
rules-mirror-palm = 鏡の掌
rules-hundred-bells = 百鐘
rules-turning-wheel = 転輪
rules-waking-dragon = 目覚めの龍
rules-great-shout = 大喝
rules-second-palm = 二の掌
rules-turning-kick = 回し蹴り
rules-diving-crane = 鶴の急降下
rules-crane-stance = 鶴の構え
rules-crane-beak = 鶴のくちばし
rules-crane-wing = 鶴の翼
rules-long-road = 長い道

## The Ranger

rules-ranger = レンジャー
rules-sets-up-then-collects = 仕掛けて、そして刈り取る。
rules-handle-jab = 柄突き
rules-air-handle-jab = 空中柄突き
rules-spur-kick = 拍車蹴り
rules-air-spur-kick = 空中拍車蹴り
rules-reeling-whip = 引き寄せムチ
rules-air-reeling-whip = 空中引き寄せムチ
rules-low-jab = 下段突き
rules-ankle-snare = 足がらめ
rules-sliding-boot = スライディング
rules-hawk-stoop = 鷹落とし
rules-thunder-crack = 雷鳴打ち
rules-sky-lash = 天打ち
rules-rain-of-arrows = 矢の雨
rules-hog-tie = 縛り投げ
rules-back-flip = 宙返り蹴り
rules-flare-shot = 照明弾
rules-boomerang = ブーメラン
rules-hornet-flick = ハチの一撃
rules-wall-jump = 三角跳び
rules-there-and-back = 行きと帰り

## The Warden

rules-warden = ウォーデン
rules-it-parries-as-it-swings-after-three-swings-it-erupts-jump-and-strike-while-it-cools = 振っている間は攻撃が通じない。3回振ると噴火する。跳んでかわし、冷えている間に攻めよう。
rules-piston = ピストン
rules-iron-heel = 鉄のかかと
rules-drop-forge = 鍛冶落とし
rules-jump-it = 跳んでかわせ。

## Arcade's endings

rules-the-warden-falls-and-the-circuit-s-gates-swing-open = ウォーデンは倒れ、サーキットの門が開け放たれた。
rules-the-knight-takes-its-post-and-lets-every-challenger-in = 門番を継いだナイトは、どんな挑戦者も迎え入れる。
rules-by-dawn-the-warden-s-key-is-gone-and-so-is-the-ninja = 夜明けにはウォーデンの鍵も、ニンジャの姿も消えていた。
rules-every-locked-door-in-the-city-is-found-standing-open = その朝、街じゅうの閉ざされた扉が、ひとつ残らず開いていた。
rules-the-mage-lifts-the-ember-out-of-the-warden-s-chest = メイジはウォーデンの胸から、そっと火種を取り出した。
rules-it-now-lights-the-whole-city-and-reads-the-mage-to-sleep = 火種は今や街じゅうを照らし、寝る前には本まで読んでくれる。
rules-the-golem-carries-the-cold-warden-up-to-the-highest-roof = ゴーレムは冷えたウォーデンを、いちばん高い屋上へ運んだ。
rules-by-spring-moss-and-sparrows-have-made-a-garden-of-it = 春が来るころ、それはコケとスズメの庭になっていた。
rules-the-monk-bows-to-the-warden-and-leaves-the-crown-lying = モンクはウォーデンに一礼し、王冠には手も触れなかった。
rules-there-are-steps-to-sweep-and-the-first-class-is-at-dawn = 石段の掃除が待っている。朝の稽古は夜明けからだ。
rules-the-ranger-collects-the-bounty-and-buys-the-whole-roof-a-meal = レンジャーは賞金を受け取り、屋上のみんなに食事をおごった。
rules-like-the-boomerang-the-ranger-will-be-back = ブーメランのように、レンジャーはきっと戻ってくる。

# The rivals
rules-hops-at-you-again-and-again = 何度も何度も飛びかかってくる。
rules-cannot-block-in-the-air-meet-the-jump-with-your-launcher = 空中ではガードできない。打ち上げで落とそう。
rules-plods-forward-and-swings-for-the-fences = のしのし進んで、大振りしてくる。
rules-swings-from-too-far-step-back-then-hit-the-miss = 遠くから振る。下がって空振りをたたこう。
rules-backs-away-and-casts-from-afar = 下がりながら遠くから撃ってくる。
rules-panics-up-close-block-a-cast-then-dash-in = 近くが苦手。ガードしてからダッシュで近づこう。
rules-hides-behind-his-shield-and-jabs-back = 盾にかくれて、突き返してくる。
rules-always-blocks-high-sweep-him-or-throw-him = いつも立ちガード。足払いか投げが通る。
rules-gets-close-and-never-stops-jabbing = 近づいて、パンチを打ち続ける。
rules-always-attacks-as-she-gets-up-block-it-then-strike = 起き上がりに必ず攻撃。ガードして反撃しよう。
rules-stays-low-and-goes-for-your-ankles = 低くかまえて、足元をねらう。
rules-sweeps-too-often-block-low-then-punish = 足払いが多い。しゃがみガードから反撃しよう。
rules-charges-in-and-never-lets-up = 突っこんできて、手を休めない。
rules-dashes-straight-at-you-stop-her-with-a-kick = まっすぐダッシュしてくる。キックで止めよう。
rules-walks-you-down-and-grabs = じりじり追いつめて、つかんでくる。
rules-grabs-whenever-he-is-close-jump-or-jab-first = 近づくと必ずつかむ。ジャンプか先にパンチ。
rules-lays-traps-and-slips-away-behind-them = ワナを置いて、その後ろへ逃げる。
rules-dashes-back-after-every-block-chase-her-to-the-wall = ガードのあと必ず下がる。壁まで追いこもう。
rules-waits-just-out-of-reach-and-kicks-what-comes = 間合いのすぐ外で待ち、キックで迎える。
rules-always-jumps-as-he-gets-up-have-your-launcher-ready = 起き上がりに必ずジャンプ。打ち上げを用意しよう。
rules-owns-the-middle-distance-with-her-whip = ムチで中間の間合いを支配する。
rules-only-blocks-as-she-gets-up-throw-her = 起き上がりはガードだけ。投げよう。
rules-is-everywhere-at-once-and-wastes-nothing = どこにでも現れ、むだがない。
rules-always-jabs-after-a-block-leave-a-gap-and-counter-it = ガードのあと必ずパンチ。少し待ってカウンター。
