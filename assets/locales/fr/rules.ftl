## Rulesets, combos and callouts

rules-standard = Standard
rules-classic = Classique
rules-air-rave = Frénésie aérienne
rules-link-combo = Combo lié
rules-power-chain = Chaîne puissante
rules-returned-stone = Pierre renvoyée
rules-returned-shot = Tir renvoyé
rules-reversal = Reversal
rules-burst = Éclat
rules-vanish = Disparition
rules-a-long-range-special-it-fades-at-the-end-of-its-flight = Un spécial à longue portée : il s’éteint en fin de course.

## Trials

rules-full-chain = Chaîne complète
rules-stunner = Assommoir
rules-overclock = Overclock
rules-falling-star = Étoile filante
rules-last-word = Dernier mot
rules-updraught = Courant ascendant
rules-shadow-play = Jeu d’ombres
rules-crescent-fall = Chute du croissant
rules-siege = Siège
rules-wildfire = Feu de brousse
rules-moonrise = Lever de lune

## The Knight

rules-knight = Chevalier
rules-walks-you-down-and-wins-by-reading-you = Il t’accule et gagne en te lisant.
rules-sturdy-and-honest-with-sword-and-shield = Solide et franc, avec épée et bouclier.
rules-sword-jab = Estoc
rules-shield-kick = Botte d’écu
rules-lance-point = Pointe de lance
rules-meteor-slash = Taille météore
rules-air-sword-jab = Estoc aérien
rules-air-shield-kick = Botte d’écu aérienne
rules-air-meteor-slash = Taille météore aérienne
rules-low-thrust = Estoc bas
rules-greave-cutter = Tranche-jambières
rules-shield-rush = Charge d’écu
rules-siege-breaker = Brise-siège
rules-rising-crescent = Croissant montant
rules-comet-verdict = Verdict de la comète
rules-shield-toss = Bascule d’écu
rules-lion-rampant = Lion rampant
rules-iron-shout = Cri de fer
rules-parry = Parade
rules-riposte = Riposte

## The Ninja

rules-ninja = Ninja
rules-gets-in-and-makes-you-guess-the-side = Il fonce et te fait deviner le côté.
rules-gets-in-and-makes-you-guess = Il fonce et te fait deviner.
rules-rushes-in-with-many-small-hits = Il fonce avec une pluie de petits coups.
rules-shadow-flurry = Rafale d’ombre
rules-flip-kick = Coup salto
rules-kunai-burst = Salve de kunaïs
rules-air-shadow-flurry = Rafale d’ombre aérienne
rules-air-flip-kick = Coup salto aérien
rules-air-kunai-burst = Salve de kunaïs aérienne
rules-viper-jab = Dard de vipère
rules-reaping-wind = Vent faucheur
rules-phantom-cut = Entaille fantôme
rules-falcon-dive = Piqué du faucon
rules-twin-fangs = Crocs jumeaux
rules-moon-kick = Coup de lune
rules-thousand-shadows = Mille ombres
rules-falling-leaf = Feuille morte
rules-rising-swallow = Hirondelle
rules-smoke-bomb = Bombe de fumée
rules-second-shadow = Deuxième ombre
rules-third-shadow = Troisième ombre
rules-vanishing-step = Pas évanescent
rules-shadow-slide = Glissade d’ombre
rules-falling-fang = Croc plongeant
rules-creeping-fang = Croc rampant
rules-double-jump = Double saut

## The Mage

rules-mage = Mage
rules-owns-the-space-with-fire-and-traps = Il tient l’espace par le feu et les pièges.
rules-keeps-you-out-with-staff-and-fire = Il te tient à distance, bâton et feu.
rules-staff-tap = Coup de bâton
rules-arcane-boot = Botte arcanique
rules-fire-orb = Orbe de feu
rules-air-staff-tap = Coup de bâton aérien
rules-air-arcane-boot = Botte arcanique aérienne
rules-air-fire-orb = Orbe de feu aérien
rules-ember-poke = Pique de braise
rules-cinder-sweep = Balayage de cendres
rules-blink-lance = Lance éclair
rules-sunfall = Chute du soleil
rules-flare-staff = Bâton ardent
rules-pyre-lift = Bûcher montant
rules-rising-orb = Orbe montant
rules-supernova = Supernova
rules-ember-grip = Poigne de braise
rules-flame-pillar = Pilier de flammes
rules-flash-point = Point d’éclair
rules-rune-trap = Piège runique
rules-float = Lévitation

## Enemies

rules-grunt = Sbire
rules-circles-you-and-waits-its-turn = Il te tourne autour et attend son tour.
rules-punch = Coup de poing
rules-dasher = Fonceur
rules-darts-in-from-afar-then-retreats = Il surgit de loin, puis recule.
rules-lunge = Fente
rules-stick = Bâton
rules-outreaches-a-jab-but-is-weak-up-close = Plus d’allonge qu’un direct, mais faible de près.
rules-poke = Pique
rules-brute = Brute
rules-shrugs-off-light-hits-jump-its-quake-and-punish-it = Il ignore les petits coups. Saute son séisme et punis-le.
rules-slam = Fracas
rules-thrower = Lanceur
rules-keeps-away-any-strike-returns-its-stone = Il reste loin. Tout coup renvoie sa pierre.
rules-stone = Pierre
rules-machete = Machette
rules-hits-hardest-for-its-size = Il frappe le plus fort pour sa taille.
rules-slash = Taillade

## The lesson

rules-walk-up-to-the-dummy = Approche-toi du mannequin.
rules-land-a-punch-and-then-a-kick-within-a-second = Place un coup de poing, puis un coup de pied dans la seconde.
rules-kick-and-press-special-as-it-lands-that-is-a-cancel = Coup de pied, puis spécial à l’impact. C’est une annulation.
rules-jump-and-kick-on-the-way-down = Saute, et frappe du pied en retombant.
rules-the-dummy-fights-back-hold-block = Le mannequin riposte. Maintiens la garde.
rules-a-block-stops-a-strike-and-a-throw-beats-a-block-get-close-and-throw = La garde arrête un coup, et la prise bat la garde. Approche et attrape.
rules-now-it-throws-you-strike-first-or-press-throw-as-it-grabs = Il t’attrape. Frappe avant, ou appuie sur prise quand il te saisit.
rules-now-it-jumps-at-you-crouch-and-press-heavy-as-it-falls = Il te saute dessus. Baisse-toi et appuie sur lourd quand il retombe.
rules-it-is-blocking-high-crouch-and-kick-to-sweep-it = Il garde en haut. Baisse-toi et balaie-le du pied.
rules-now-it-blocks-low-hold-heavy-until-it-flashes-and-let-go = Il garde en bas. Maintiens lourd jusqu’à l’éclat, puis relâche.
rules-land-your-special-it-is-slow-and-hits-hardest = Place ton spécial. Il est lent, et frappe le plus fort.

## The Golem

rules-golem = Golem
rules-slow-huge-and-terrifying-up-close = Lent, énorme et terrifiant de près.
rules-stone-fist = Poing de pierre
rules-air-stone-fist = Poing de pierre aérien
rules-boulder-boot = Pied de roc
rules-air-boulder-boot = Pied de roc aérien
rules-hammerfall = Coup de masse
rules-air-hammerfall = Coup de masse aérien
rules-knuckle-drag = Poing traînant
rules-fault-line = Ligne de faille
rules-rolling-stone = Pierre qui roule
rules-rockfall = Éboulis
rules-battering-ram = Bélier
rules-upheaval = Soulèvement
rules-mountain-maker = Faiseur de monts
rules-quarry-toss = Jet de carrière
rules-eruption = Éruption
rules-shatter = Éclatement
rules-landslide = Éboulement
rules-skipping-stone = Ricochet

## The Monk

rules-monk = Moine
rules-flows-between-stances-and-long-strings = Il enchaîne postures et longues séries.
rules-open-palm = Plat de la main
rules-air-open-palm = Plat de la main aérien
rules-temple-kick = Pied du temple
rules-air-temple-kick = Pied du temple aérien
rules-bell-strike = Coup de cloche
rules-air-bell-strike = Coup de cloche aérien
rules-root-palm = Paume racine
rules-leaf-broom = Balai de feuilles
rules-pilgrim-step = Pas du pèlerin
rules-heel-of-heaven = Talon du ciel
rules-twin-lotus = Double lotus
rules-rising-incense = Encens montant
rules-mirror-palm = Paume miroir
rules-hundred-bells = Cent cloches
rules-turning-wheel = Roue qui tourne
rules-waking-dragon = Éveil du dragon
rules-great-shout = Grand cri
rules-second-palm = Seconde paume
rules-turning-kick = Pied retourné
rules-diving-crane = Piqué de la grue
rules-crane-stance = Posture de la grue
rules-crane-beak = Bec de grue
rules-crane-wing = Aile de grue
rules-long-road = Longue route

## The Ranger

rules-ranger = Rôdeur
rules-sets-up-then-collects = Il prépare, puis il encaisse la mise.
rules-handle-jab = Coup de manche
rules-air-handle-jab = Coup de manche aérien
rules-spur-kick = Coup d’éperon
rules-air-spur-kick = Coup d’éperon aérien
rules-reeling-whip = Fouet happeur
rules-air-reeling-whip = Fouet happeur aérien
rules-low-jab = Direct bas
rules-ankle-snare = Collet
rules-sliding-boot = Glissade
rules-hawk-stoop = Piqué de l’autour
rules-thunder-crack = Coup de tonnerre
rules-sky-lash = Fouet céleste
rules-rain-of-arrows = Pluie de flèches
rules-hog-tie = Ligotage
rules-back-flip = Salto arrière
rules-flare-shot = Fusée
rules-boomerang = Boomerang
rules-hornet-flick = Piqûre de frelon
rules-wall-jump = Saut mural
rules-there-and-back = Aller-retour

## The Warden

rules-warden = Gardien
rules-it-parries-as-it-swings-after-three-swings-it-erupts-jump-and-strike-while-it-cools = Il pare en frappant. Après trois coups, c’est l’éruption : saute, et frappe tant qu’il refroidit.
rules-piston = Piston
rules-iron-heel = Talon de fer
rules-drop-forge = Marteau-pilon
rules-jump-it = Saute-la.

## Arcade's endings

rules-the-warden-falls-and-the-circuit-s-gates-swing-open = Le Gardien tombe, et les portes du Circuit s’ouvrent en grand.
rules-the-knight-takes-its-post-and-lets-every-challenger-in = Le Chevalier prend la relève, et laisse entrer qui veut se battre.
rules-by-dawn-the-warden-s-key-is-gone-and-so-is-the-ninja = À l’aube, la clé du Gardien a disparu. Le Ninja aussi.
rules-every-locked-door-in-the-city-is-found-standing-open = Dans toute la ville, les portes closes se réveillent ouvertes.
rules-the-mage-lifts-the-ember-out-of-the-warden-s-chest = Le Mage cueille la braise dans la poitrine du Gardien.
rules-it-now-lights-the-whole-city-and-reads-the-mage-to-sleep = Depuis, elle éclaire toute la ville, et lui fait la lecture le soir.
rules-the-golem-carries-the-cold-warden-up-to-the-highest-roof = Le Golem porte le Gardien refroidi sur le plus haut des toits.
rules-by-spring-moss-and-sparrows-have-made-a-garden-of-it = Au printemps, la mousse et les moineaux en ont fait un jardin.
rules-the-monk-bows-to-the-warden-and-leaves-the-crown-lying = Le Moine salue le Gardien, et laisse la couronne à terre.
rules-there-are-steps-to-sweep-and-the-first-class-is-at-dawn = Il y a des marches à balayer, et le premier cours est à l’aube.
rules-the-ranger-collects-the-bounty-and-buys-the-whole-roof-a-meal = Le Rôdeur empoche la prime, et régale tout le toit.
rules-like-the-boomerang-the-ranger-will-be-back = Comme son boomerang, le Rôdeur reviendra.

# The rivals
rules-hops-at-you-again-and-again = Te saute dessus, encore et encore.
rules-cannot-block-in-the-air-meet-the-jump-with-your-launcher = Pas de garde en l’air. Cueille le saut avec ton coup ascendant.
rules-plods-forward-and-swings-for-the-fences = Avance lourdement et frappe de toutes ses forces.
rules-swings-from-too-far-step-back-then-hit-the-miss = Frappe de trop loin. Recule, puis punis le raté.
rules-backs-away-and-casts-from-afar = Recule et lance ses sorts de loin.
rules-panics-up-close-block-a-cast-then-dash-in = Panique de près. Bloque un sort, puis fonce.
rules-hides-behind-his-shield-and-jabs-back = Se cache derrière son bouclier et riposte.
rules-always-blocks-high-sweep-him-or-throw-him = Garde toujours en haut. Balaie-le ou projette-le.
rules-gets-close-and-never-stops-jabbing = Se colle à toi et frappe sans arrêt.
rules-always-attacks-as-she-gets-up-block-it-then-strike = Attaque toujours en se relevant. Bloque, puis frappe.
rules-stays-low-and-goes-for-your-ankles = Reste en bas et vise tes chevilles.
rules-sweeps-too-often-block-low-then-punish = Balaie trop. Garde en bas, puis punis.
rules-charges-in-and-never-lets-up = Fonce et ne lâche jamais.
rules-dashes-straight-at-you-stop-her-with-a-kick = Fonce tout droit. Arrête-la d’un coup de pied.
rules-walks-you-down-and-grabs = T’accule et t’empoigne.
rules-grabs-whenever-he-is-close-jump-or-jab-first = De près, il empoigne toujours. Saute ou frappe avant.
rules-lays-traps-and-slips-away-behind-them = Pose des pièges et s’esquive derrière.
rules-dashes-back-after-every-block-chase-her-to-the-wall = Recule après chaque garde. Pousse-la au mur.
rules-waits-just-out-of-reach-and-kicks-what-comes = Attend juste hors de portée et frappe du pied.
rules-always-jumps-as-he-gets-up-have-your-launcher-ready = Saute toujours en se relevant. Prépare ton coup ascendant.
rules-owns-the-middle-distance-with-her-whip = Règne à mi-distance avec son fouet.
rules-only-blocks-as-she-gets-up-throw-her = Ne fait que garder en se relevant. Projette-la.
rules-is-everywhere-at-once-and-wastes-nothing = Est partout à la fois, sans un geste de trop.
rules-always-jabs-after-a-block-leave-a-gap-and-counter-it = Frappe toujours après une garde. Laisse un temps, et contre.
