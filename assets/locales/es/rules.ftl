## Rulesets, combos and callouts

rules-standard = Estándar
rules-classic = Clásico
rules-air-rave = Frenesí aéreo
rules-link-combo = Combo enlazado
rules-power-chain = Cadena de poder
rules-returned-stone = Piedra devuelta
rules-returned-shot = Disparo devuelto
rules-reversal = Reversal
rules-burst = Estallido
rules-vanish = Desaparición
rules-a-long-range-special-it-fades-at-the-end-of-its-flight = Un especial de largo alcance: se apaga al final del vuelo.

## Trials

rules-full-chain = Cadena completa
rules-stunner = Aturdidor
rules-overclock = Overclock
rules-falling-star = Estrella fugaz
rules-last-word = Última palabra
rules-updraught = Corriente ascendente
rules-shadow-play = Juego de sombras
rules-crescent-fall = Caída creciente
rules-siege = Asedio
rules-wildfire = Incendio
rules-moonrise = Salida de la luna

## The Knight

rules-knight = Caballero
rules-walks-you-down-and-wins-by-reading-you = Te acorrala y gana leyéndote.
rules-sturdy-and-honest-with-sword-and-shield = Firme y honesto, con espada y escudo.
rules-sword-jab = Estocada
rules-shield-kick = Patada de escudo
rules-lance-point = Punta de lanza
rules-meteor-slash = Tajo meteoro
rules-air-sword-jab = Estocada aérea
rules-air-shield-kick = Patada de escudo aérea
rules-air-meteor-slash = Tajo meteoro aéreo
rules-low-thrust = Estocada baja
rules-greave-cutter = Cortagrebas
rules-shield-rush = Carga de escudo
rules-siege-breaker = Rompeasedios
rules-rising-crescent = Luna creciente
rules-comet-verdict = Juicio del cometa
rules-shield-toss = Volteo de escudo
rules-lion-rampant = León rampante
rules-iron-shout = Grito de hierro
rules-parry = Desvío
rules-riposte = Réplica

## The Ninja

rules-ninja = Ninja
rules-gets-in-and-makes-you-guess-the-side = Se cuela y te hace adivinar el lado.
rules-gets-in-and-makes-you-guess = Se cuela y te hace adivinar.
rules-rushes-in-with-many-small-hits = Se lanza con muchos golpes pequeños.
rules-shadow-flurry = Ráfaga sombría
rules-flip-kick = Patada voltereta
rules-kunai-burst = Salva de kunais
rules-air-shadow-flurry = Ráfaga sombría aérea
rules-air-flip-kick = Voltereta aérea
rules-air-kunai-burst = Salva de kunais aérea
rules-viper-jab = Golpe de víbora
rules-reaping-wind = Viento segador
rules-phantom-cut = Corte fantasma
rules-falcon-dive = Picado del halcón
rules-twin-fangs = Colmillos gemelos
rules-moon-kick = Patada lunar
rules-thousand-shadows = Mil sombras
rules-falling-leaf = Hoja que cae
rules-rising-swallow = Golondrina
rules-smoke-bomb = Bomba de humo
rules-second-shadow = Segunda sombra
rules-third-shadow = Tercera sombra
rules-vanishing-step = Paso fugaz
rules-shadow-slide = Desliz sombrío
rules-falling-fang = Colmillo en caída
rules-creeping-fang = Colmillo rastrero
rules-double-jump = Doble salto

## The Mage

rules-mage = Mago
rules-owns-the-space-with-fire-and-traps = Domina el espacio con fuego y trampas.
rules-keeps-you-out-with-staff-and-fire = Te mantiene lejos con bastón y fuego.
rules-staff-tap = Toque de bastón
rules-arcane-boot = Bota arcana
rules-fire-orb = Orbe de fuego
rules-air-staff-tap = Toque de bastón aéreo
rules-air-arcane-boot = Bota arcana aérea
rules-air-fire-orb = Orbe de fuego aéreo
rules-ember-poke = Toque de ascua
rules-cinder-sweep = Barrido de ceniza
rules-blink-lance = Lanza fugaz
rules-sunfall = Ocaso
rules-flare-staff = Bastón llameante
rules-pyre-lift = Pira ascendente
rules-rising-orb = Orbe ascendente
rules-supernova = Supernova
rules-ember-grip = Presa de ascuas
rules-flame-pillar = Pilar de llamas
rules-flash-point = Punto de ignición
rules-rune-trap = Trampa rúnica
rules-float = Flotar

## Enemies

rules-grunt = Matón
rules-circles-you-and-waits-its-turn = Te rodea y espera su turno.
rules-punch = Puñetazo
rules-dasher = Corredor
rules-darts-in-from-afar-then-retreats = Entra desde lejos y se retira.
rules-lunge = Embestida
rules-stick = Palo
rules-outreaches-a-jab-but-is-weak-up-close = Llega más lejos que un puño, pero es débil de cerca.
rules-poke = Punzada
rules-brute = Bruto
rules-shrugs-off-light-hits-jump-its-quake-and-punish-it = Ignora los golpes leves. Salta su temblor y castígalo.
rules-slam = Mazazo
rules-thrower = Lanzador
rules-keeps-away-any-strike-returns-its-stone = Se mantiene lejos. Cualquier golpe devuelve su piedra.
rules-stone = Piedra
rules-machete = Machete
rules-hits-hardest-for-its-size = Pega más que nadie de su tamaño.
rules-slash = Tajo

## The lesson

rules-walk-up-to-the-dummy = Acércate al muñeco.
rules-land-a-punch-and-then-a-kick-within-a-second = Da un puñetazo y, en un segundo, una patada.
rules-kick-and-press-special-as-it-lands-that-is-a-cancel = Da una patada y pulsa especial al conectar. Eso es cancelar.
rules-jump-and-kick-on-the-way-down = Salta y da una patada al bajar.
rules-the-dummy-fights-back-hold-block = El muñeco contraataca. Mantén la guardia.
rules-a-block-stops-a-strike-and-a-throw-beats-a-block-get-close-and-throw = La guardia para un golpe, y el agarre vence a la guardia. Acércate y agarra.
rules-now-it-throws-you-strike-first-or-press-throw-as-it-grabs = Ahora te agarra él. Golpea antes o pulsa agarre cuando te coja.
rules-now-it-jumps-at-you-crouch-and-press-heavy-as-it-falls = Ahora salta hacia ti. Agáchate y pulsa fuerte cuando caiga.
rules-it-is-blocking-high-crouch-and-kick-to-sweep-it = Se cubre arriba. Agáchate y da una patada para barrerlo.
rules-now-it-blocks-low-hold-heavy-until-it-flashes-and-let-go = Ahora se cubre abajo. Mantén fuerte hasta que brille y suelta.
rules-land-your-special-it-is-slow-and-hits-hardest = Acierta tu especial. Es lento y es el que más pega.

## The Golem

rules-golem = Gólem
rules-slow-huge-and-terrifying-up-close = Lento, enorme y temible de cerca.
rules-stone-fist = Puño de piedra
rules-air-stone-fist = Puño de piedra aéreo
rules-boulder-boot = Pisotón de roca
rules-air-boulder-boot = Pisotón de roca aéreo
rules-hammerfall = Martillazo
rules-air-hammerfall = Martillazo aéreo
rules-knuckle-drag = Nudillo rasante
rules-fault-line = Falla
rules-rolling-stone = Canto rodado
rules-rockfall = Desprendimiento
rules-battering-ram = Ariete
rules-upheaval = Levantamiento
rules-mountain-maker = Alzamontañas
rules-quarry-toss = Lance de cantera
rules-eruption = Erupción
rules-shatter = Añicos
rules-landslide = Alud
rules-skipping-stone = Piedra saltarina

## The Monk

rules-monk = Monje
rules-flows-between-stances-and-long-strings = Fluye entre posturas y largas cadenas.
rules-open-palm = Palmetazo
rules-air-open-palm = Palmetazo aéreo
rules-temple-kick = Puntapié del templo
rules-air-temple-kick = Puntapié del templo aéreo
rules-bell-strike = Campanazo
rules-air-bell-strike = Campanazo aéreo
rules-root-palm = Palma raíz
rules-leaf-broom = Barrehojas
rules-pilgrim-step = Paso del peregrino
rules-heel-of-heaven = Talón del cielo
rules-twin-lotus = Loto gemelo
rules-rising-incense = Incienso ascendente
rules-mirror-palm = Palma espejo
rules-hundred-bells = Cien campanas
rules-turning-wheel = Rueda que gira
rules-waking-dragon = Dragón despierto
rules-great-shout = Gran grito
rules-second-palm = Segunda palma
rules-turning-kick = Patada giratoria
rules-diving-crane = Grulla en picado
rules-crane-stance = Postura de grulla
rules-crane-beak = Pico de grulla
rules-crane-wing = Ala de grulla
rules-long-road = Largo camino

## The Ranger

rules-ranger = Montaraz
rules-sets-up-then-collects = Prepara la jugada y luego cobra.
rules-handle-jab = Golpe de mango
rules-air-handle-jab = Golpe de mango aéreo
rules-spur-kick = Espolazo
rules-air-spur-kick = Espolazo aéreo
rules-reeling-whip = Látigo de arrastre
rules-air-reeling-whip = Látigo de arrastre aéreo
rules-low-jab = Golpe bajo
rules-ankle-snare = Lazo al tobillo
rules-sliding-boot = Barrida de bota
rules-hawk-stoop = Picado de halcón
rules-thunder-crack = Chasquido de trueno
rules-sky-lash = Azote al cielo
rules-rain-of-arrows = Lluvia de flechas
rules-hog-tie = Maniatar
rules-back-flip = Mortal atrás
rules-flare-shot = Bengala
rules-boomerang = Bumerán
rules-hornet-flick = Picadura de avispón
rules-wall-jump = Salto de pared
rules-there-and-back = Ida y vuelta

## The Warden

rules-warden = Guardián
rules-it-parries-as-it-swings-after-three-swings-it-erupts-jump-and-strike-while-it-cools = Contraataca mientras golpea. Tras tres golpes entra en erupción: salta y ataca mientras se enfría.
rules-piston = Pistón
rules-iron-heel = Talón de hierro
rules-drop-forge = Martillo pilón
rules-jump-it = Sáltala.

## Arcade's endings

rules-the-warden-falls-and-the-circuit-s-gates-swing-open = El Guardián cae, y el Circuito abre sus puertas de par en par.
rules-the-knight-takes-its-post-and-lets-every-challenger-in = El Caballero ocupa su puesto y deja pasar a todo aspirante.
rules-by-dawn-the-warden-s-key-is-gone-and-so-is-the-ninja = Al alba, ni rastro de la llave del Guardián. Ni del Ninja.
rules-every-locked-door-in-the-city-is-found-standing-open = Todas las puertas cerradas de la ciudad amanecen abiertas.
rules-the-mage-lifts-the-ember-out-of-the-warden-s-chest = El Mago saca el ascua del pecho del Guardián.
rules-it-now-lights-the-whole-city-and-reads-the-mage-to-sleep = Ahora alumbra toda la ciudad y le lee cuentos para dormir.
rules-the-golem-carries-the-cold-warden-up-to-the-highest-roof = El Gólem sube al Guardián, ya frío, a la azotea más alta.
rules-by-spring-moss-and-sparrows-have-made-a-garden-of-it = En primavera, musgo y gorriones ya lo han vuelto un jardín.
rules-the-monk-bows-to-the-warden-and-leaves-the-crown-lying = El Monje se inclina ante el Guardián y deja la corona en el suelo.
rules-there-are-steps-to-sweep-and-the-first-class-is-at-dawn = Hay escalones que barrer, y la primera clase es al alba.
rules-the-ranger-collects-the-bounty-and-buys-the-whole-roof-a-meal = El Montaraz cobra la recompensa e invita a cenar a toda la azotea.
rules-like-the-boomerang-the-ranger-will-be-back = Como el bumerán, el Montaraz volverá.

# The rivals
rules-hops-at-you-again-and-again = Salta hacia ti una y otra vez.
rules-cannot-block-in-the-air-meet-the-jump-with-your-launcher = En el aire no se cubre. Recibe el salto con tu golpe elevador.
rules-plods-forward-and-swings-for-the-fences = Avanza despacio y pega con todo.
rules-swings-from-too-far-step-back-then-hit-the-miss = Pega desde muy lejos. Retrocede y castiga el fallo.
rules-backs-away-and-casts-from-afar = Se aleja y lanza hechizos.
rules-panics-up-close-block-a-cast-then-dash-in = De cerca se asusta. Para un hechizo y lánzate.
rules-hides-behind-his-shield-and-jabs-back = Se esconde tras el escudo y responde.
rules-always-blocks-high-sweep-him-or-throw-him = Siempre se cubre arriba. Bárrelo o agárralo.
rules-gets-close-and-never-stops-jabbing = Se pega a ti y no para de golpear.
rules-always-attacks-as-she-gets-up-block-it-then-strike = Siempre ataca al levantarse. Cúbrete y golpea.
rules-stays-low-and-goes-for-your-ankles = Se agacha y va a por tus tobillos.
rules-sweeps-too-often-block-low-then-punish = Abusa del barrido. Cúbrete abajo y castiga.
rules-charges-in-and-never-lets-up = Carga contra ti y no da respiro.
rules-dashes-straight-at-you-stop-her-with-a-kick = Se lanza de frente. Párala con una patada.
rules-walks-you-down-and-grabs = Te acorrala y te agarra.
rules-grabs-whenever-he-is-close-jump-or-jab-first = De cerca siempre agarra. Salta o golpea antes.
rules-lays-traps-and-slips-away-behind-them = Pone trampas y se escurre tras ellas.
rules-dashes-back-after-every-block-chase-her-to-the-wall = Huye tras cada bloqueo. Llévala a la pared.
rules-waits-just-out-of-reach-and-kicks-what-comes = Espera justo fuera de alcance y patea.
rules-always-jumps-as-he-gets-up-have-your-launcher-ready = Siempre salta al levantarse. Prepara tu golpe elevador.
rules-owns-the-middle-distance-with-her-whip = Domina la media distancia con su látigo.
rules-only-blocks-as-she-gets-up-throw-her = Al levantarse solo se cubre. Agárrala.
rules-is-everywhere-at-once-and-wastes-nothing = Está en todas partes y no desperdicia nada.
rules-always-jabs-after-a-block-leave-a-gap-and-counter-it = Siempre golpea tras cubrirse. Deja un hueco y contraataca.
