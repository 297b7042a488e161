## Rulesets, combos and callouts

rules-standard = Standard
rules-classic = Klassisch
rules-air-rave = Luftrausch
rules-link-combo = Folgekombo
rules-power-chain = Kraftkette
rules-returned-stone = Retourstein
rules-returned-shot = Retourgeschoss
rules-reversal = Reversal
rules-burst = Burst
rules-vanish = Verschwunden
rules-a-long-range-special-it-fades-at-the-end-of-its-flight = Ein Spezialangriff auf Distanz: Er verlischt am Ende seines Flugs.

## Trials

rules-full-chain = Volle Kette
rules-stunner = Betäuber
rules-overclock = Overclock
rules-falling-star = Sternschnuppe
rules-last-word = Letztes Wort
rules-updraught = Aufwind
rules-shadow-play = Schattenspiel
rules-crescent-fall = Sichelfall
rules-siege = Belagerung
rules-wildfire = Lauffeuer
rules-moonrise = Mondaufgang

## The Knight

rules-knight = Ritter
rules-walks-you-down-and-wins-by-reading-you = Drängt dich zurück und durchschaut dich.
rules-sturdy-and-honest-with-sword-and-shield = Robust und ehrlich, mit Schwert und Schild.
rules-sword-jab = Schwertstoß
rules-shield-kick = Schildtritt
rules-lance-point = Lanzenstoß
rules-meteor-slash = Meteorhieb
rules-air-sword-jab = Luft-Schwertstoß
rules-air-shield-kick = Luft-Schildtritt
rules-air-meteor-slash = Luft-Meteorhieb
rules-low-thrust = Tiefstich
rules-greave-cutter = Beinschneider
rules-shield-rush = Schildsturm
rules-siege-breaker = Mauerbrecher
rules-rising-crescent = Sichelmond
rules-comet-verdict = Kometenurteil
rules-shield-toss = Schildwurf
rules-lion-rampant = Steigender Löwe
rules-iron-shout = Eisenschrei
rules-parry = Parade
rules-riposte = Riposte

## The Ninja

rules-ninja = Ninja
rules-gets-in-and-makes-you-guess-the-side = Kommt nah und lässt dich die Seite raten.
rules-gets-in-and-makes-you-guess = Kommt nah und lässt dich raten.
rules-rushes-in-with-many-small-hits = Stürmt mit vielen kleinen Treffern vor.
rules-shadow-flurry = Schattenhagel
rules-flip-kick = Saltotritt
rules-kunai-burst = Kunai-Salve
rules-air-shadow-flurry = Luft-Schattenhagel
rules-air-flip-kick = Luft-Saltotritt
rules-air-kunai-burst = Luft-Kunai-Salve
rules-viper-jab = Vipernstich
rules-reaping-wind = Sensenwind
rules-phantom-cut = Phantomschnitt
rules-falcon-dive = Falkensturz
rules-twin-fangs = Zwillingszähne
rules-moon-kick = Mondtritt
rules-thousand-shadows = Tausend Schatten
rules-falling-leaf = Fallendes Blatt
rules-rising-swallow = Schwalbenflug
rules-smoke-bomb = Rauchbombe
rules-second-shadow = Zweiter Schatten
rules-third-shadow = Dritter Schatten
rules-vanishing-step = Schwindeschritt
rules-shadow-slide = Schattenrutscher
rules-falling-fang = Fallender Zahn
rules-creeping-fang = Kriechender Zahn
rules-double-jump = Doppelsprung

## The Mage

rules-mage = Magier
rules-owns-the-space-with-fire-and-traps = Beherrscht den Raum mit Feuer und Fallen.
rules-keeps-you-out-with-staff-and-fire = Hält dich mit Stab und Feuer fern.
rules-staff-tap = Stabstoß
rules-arcane-boot = Arkantritt
rules-fire-orb = Feuerkugel
rules-air-staff-tap = Luft-Stabstoß
rules-air-arcane-boot = Luft-Arkantritt
rules-air-fire-orb = Luft-Feuerkugel
rules-ember-poke = Glutstich
rules-cinder-sweep = Aschefeger
rules-blink-lance = Blitzlanze
rules-sunfall = Sonnensturz
rules-flare-staff = Flammenstab
rules-pyre-lift = Feuerheber
rules-rising-orb = Steigende Kugel
rules-supernova = Supernova
rules-ember-grip = Glutgriff
rules-flame-pillar = Flammensäule
rules-flash-point = Flammpunkt
rules-rune-trap = Runenfalle
rules-float = Schweben

## Enemies

rules-grunt = Schläger
rules-circles-you-and-waits-its-turn = Umkreist dich und wartet ab.
rules-punch = Schlag
rules-dasher = Flitzer
rules-darts-in-from-afar-then-retreats = Stößt von weit vor und weicht zurück.
rules-lunge = Ausfall
rules-stick = Stock
rules-outreaches-a-jab-but-is-weak-up-close = Reicht weiter als ein Schlag, ist aber nah schwach.
rules-poke = Stich
rules-brute = Koloss
rules-shrugs-off-light-hits-jump-its-quake-and-punish-it = Ignoriert leichte Treffer. Überspring sein Beben und bestraf ihn.
rules-slam = Stampfer
rules-thrower = Werfer
rules-keeps-away-any-strike-returns-its-stone = Hält Abstand. Jeder Hieb schlägt seinen Stein zurück.
rules-stone = Stein
rules-machete = Machete
rules-hits-hardest-for-its-size = Trifft für seine Größe am härtesten.
rules-slash = Hieb

## The lesson

rules-walk-up-to-the-dummy = Geh zur Puppe.
rules-land-a-punch-and-then-a-kick-within-a-second = Triff mit einem Schlag und binnen einer Sekunde mit einem Tritt.
rules-kick-and-press-special-as-it-lands-that-is-a-cancel = Tritt zu und drück Spezial beim Treffer. Das ist ein Abbruch.
rules-jump-and-kick-on-the-way-down = Spring und tritt im Fallen zu.
rules-the-dummy-fights-back-hold-block = Die Puppe wehrt sich. Halte Block.
rules-a-block-stops-a-strike-and-a-throw-beats-a-block-get-close-and-throw = Block stoppt Hiebe, und ein Wurf schlägt Block. Geh nah ran und wirf.
rules-now-it-throws-you-strike-first-or-press-throw-as-it-grabs = Jetzt wirft sie dich. Triff zuerst oder drück Wurf, wenn sie zupackt.
rules-now-it-jumps-at-you-crouch-and-press-heavy-as-it-falls = Jetzt springt sie dich an. Duck dich und drücke Wucht, wenn sie fällt.
rules-it-is-blocking-high-crouch-and-kick-to-sweep-it = Sie blockt oben. Duck dich und tritt, um sie umzufegen.
rules-now-it-blocks-low-hold-heavy-until-it-flashes-and-let-go = Jetzt blockt sie unten. Halte Wucht, bis es blitzt, und lass los.
rules-land-your-special-it-is-slow-and-hits-hardest = Triff mit Spezial. Es ist langsam und trifft am härtesten.

## The Golem

rules-golem = Golem
rules-slow-huge-and-terrifying-up-close = Langsam, riesig und aus der Nähe furchtbar.
rules-stone-fist = Steinfaust
rules-air-stone-fist = Steinfaust (Luft)
rules-boulder-boot = Felstritt
rules-air-boulder-boot = Felstritt (Luft)
rules-hammerfall = Hammerschlag
rules-air-hammerfall = Hammerschlag (Luft)
rules-knuckle-drag = Schleiffaust
rules-fault-line = Bruchlinie
rules-rolling-stone = Rollender Stein
rules-rockfall = Steinschlag
rules-battering-ram = Rammbock
rules-upheaval = Auffaltung
rules-mountain-maker = Bergmacher
rules-quarry-toss = Bruchwurf
rules-eruption = Ausbruch
rules-shatter = Zerbersten
rules-landslide = Erdrutsch
rules-skipping-stone = Springender Stein

## The Monk

rules-monk = Mönch
rules-flows-between-stances-and-long-strings = Fließt zwischen Haltungen und langen Serien.
rules-open-palm = Offene Hand
rules-air-open-palm = Offene Hand (Luft)
rules-temple-kick = Tempeltritt
rules-air-temple-kick = Tempeltritt (Luft)
rules-bell-strike = Glockenschlag
rules-air-bell-strike = Glockenschlag (Luft)
rules-root-palm = Wurzelhand
rules-leaf-broom = Laubbesen
rules-pilgrim-step = Pilgerschritt
rules-heel-of-heaven = Himmelsferse
rules-twin-lotus = Zwillingslotus
rules-rising-incense = Steigender Weihrauch
rules-mirror-palm = Spiegelhand
rules-hundred-bells = Hundert Glocken
rules-turning-wheel = Drehendes Rad
rules-waking-dragon = Erwachender Drache
rules-great-shout = Großer Schrei
rules-second-palm = Zweite Hand
rules-turning-kick = Drehtritt
rules-diving-crane = Kranichsturz
rules-crane-stance = Kranichstand
rules-crane-beak = Kranichschnabel
rules-crane-wing = Kranichflügel
rules-long-road = Langer Weg

## The Ranger

rules-ranger = Jäger
rules-sets-up-then-collects = Bereitet vor und kassiert dann.
rules-handle-jab = Griffstoß
rules-air-handle-jab = Griffstoß (Luft)
rules-spur-kick = Sporentritt
rules-air-spur-kick = Sporentritt (Luft)
rules-reeling-whip = Zugpeitsche
rules-air-reeling-whip = Zugpeitsche (Luft)
rules-low-jab = Tiefer Stoß
rules-ankle-snare = Fußschlinge
rules-sliding-boot = Grätsche
rules-hawk-stoop = Habichtstoß
rules-thunder-crack = Donnerknall
rules-sky-lash = Himmelshieb
rules-rain-of-arrows = Pfeilregen
rules-hog-tie = Fesselwurf
rules-back-flip = Rückwärtssalto
rules-flare-shot = Leuchtkugel
rules-boomerang = Bumerang
rules-hornet-flick = Hornissenstich
rules-wall-jump = Wandsprung
rules-there-and-back = Hin und zurück

## The Warden

rules-warden = Wächter
rules-it-parries-as-it-swings-after-three-swings-it-erupts-jump-and-strike-while-it-cools = Er pariert, während er schlägt. Nach drei Hieben bricht er aus: Spring, und schlag zu, solange er abkühlt.
rules-piston = Kolben
rules-iron-heel = Eisenferse
rules-drop-forge = Fallhammer
rules-jump-it = Spring darüber.

## Arcade's endings

rules-the-warden-falls-and-the-circuit-s-gates-swing-open = Der Wächter fällt, und die Tore des Circuit schwingen auf.
rules-the-knight-takes-its-post-and-lets-every-challenger-in = Der Ritter übernimmt die Wache und lässt jeden Herausforderer ein.
rules-by-dawn-the-warden-s-key-is-gone-and-so-is-the-ninja = Im Morgengrauen fehlt des Wächters Schlüssel. Der Ninja auch.
rules-every-locked-door-in-the-city-is-found-standing-open = Jede verschlossene Tür der Stadt steht plötzlich offen.
rules-the-mage-lifts-the-ember-out-of-the-warden-s-chest = Der Magier hebt die Glut aus der Brust des Wächters.
rules-it-now-lights-the-whole-city-and-reads-the-mage-to-sleep = Nun erhellt sie die ganze Stadt und liest ihm abends vor.
rules-the-golem-carries-the-cold-warden-up-to-the-highest-roof = Der Golem trägt den erkalteten Wächter auf das höchste Dach.
rules-by-spring-moss-and-sparrows-have-made-a-garden-of-it = Im Frühling haben Moos und Spatzen einen Garten daraus gemacht.
rules-the-monk-bows-to-the-warden-and-leaves-the-crown-lying = Der Mönch verneigt sich vor dem Wächter und lässt die Krone liegen.
rules-there-are-steps-to-sweep-and-the-first-class-is-at-dawn = Die Stufen wollen gefegt sein, und im Morgengrauen ist Unterricht.
rules-the-ranger-collects-the-bounty-and-buys-the-whole-roof-a-meal = Der Jäger kassiert das Kopfgeld und lädt das ganze Dach zum Essen ein.
rules-like-the-boomerang-the-ranger-will-be-back = Wie sein Bumerang kommt auch der Jäger wieder.

# The rivals
rules-hops-at-you-again-and-again = Hüpft dich immer wieder an.
rules-cannot-block-in-the-air-meet-the-jump-with-your-launcher = In der Luft blockt niemand. Fang den Sprung mit dem Aufwärtshieb ab.
rules-plods-forward-and-swings-for-the-fences = Stapft vor und holt weit aus.
rules-swings-from-too-far-step-back-then-hit-the-miss = Schlägt zu früh. Weich zurück und bestrafe den Fehlschlag.
rules-backs-away-and-casts-from-afar = Weicht zurück und zaubert von Weitem.
rules-panics-up-close-block-a-cast-then-dash-in = Gerät im Nahkampf in Panik. Block den Zauber und sprinte hin.
rules-hides-behind-his-shield-and-jabs-back = Versteckt sich hinterm Schild und sticht zurück.
rules-always-blocks-high-sweep-him-or-throw-him = Blockt immer oben. Feg ihn um oder wirf ihn.
rules-gets-close-and-never-stops-jabbing = Kommt nah und schlägt ohne Pause.
rules-always-attacks-as-she-gets-up-block-it-then-strike = Greift beim Aufstehen immer an. Blocken, dann zuschlagen.
rules-stays-low-and-goes-for-your-ankles = Bleibt unten und zielt auf die Knöchel.
rules-sweeps-too-often-block-low-then-punish = Fegt zu oft. Unten blocken, dann bestrafen.
rules-charges-in-and-never-lets-up = Stürmt heran und lässt nie locker.
rules-dashes-straight-at-you-stop-her-with-a-kick = Sprintet geradeaus. Stopp sie mit einem Tritt.
rules-walks-you-down-and-grabs = Drängt dich in die Enge und packt zu.
rules-grabs-whenever-he-is-close-jump-or-jab-first = Packt aus der Nähe immer zu. Spring oder schlag zuerst.
rules-lays-traps-and-slips-away-behind-them = Legt Fallen und entwischt dahinter.
rules-dashes-back-after-every-block-chase-her-to-the-wall = Sprintet nach jedem Block zurück. Treib sie zur Wand.
rules-waits-just-out-of-reach-and-kicks-what-comes = Wartet knapp außer Reichweite und tritt zu.
rules-always-jumps-as-he-gets-up-have-your-launcher-ready = Springt beim Aufstehen immer. Halte den Aufwärtshieb bereit.
rules-owns-the-middle-distance-with-her-whip = Beherrscht mit der Peitsche die Halbdistanz.
rules-only-blocks-as-she-gets-up-throw-her = Blockt beim Aufstehen nur. Wirf sie.
rules-is-everywhere-at-once-and-wastes-nothing = Ist überall zugleich und verschenkt nichts.
rules-always-jabs-after-a-block-leave-a-gap-and-counter-it = Schlägt nach jedem Block. Lass eine Lücke und kontere.
