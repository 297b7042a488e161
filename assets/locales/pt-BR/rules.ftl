## Rulesets, combos and callouts

rules-standard = Padrão
rules-classic = Clássico
rules-air-rave = Frenesi aéreo
rules-link-combo = Combo ligado
rules-power-chain = Corrente de força
rules-returned-stone = Pedra devolvida
rules-returned-shot = Disparo devolvido
rules-reversal = Reversal
rules-burst = Explosão
rules-vanish = Sumiço
rules-a-long-range-special-it-fades-at-the-end-of-its-flight = Um especial de longo alcance: some no fim do voo.

## Trials

rules-full-chain = Corrente completa
rules-stunner = Atordoante
rules-overclock = Overclock
rules-falling-star = Estrela cadente
rules-last-word = Última palavra
rules-updraught = Corrente de ar
rules-shadow-play = Jogo de sombras
rules-crescent-fall = Queda crescente
rules-siege = Cerco
rules-wildfire = Incêndio
rules-moonrise = Nascer da lua

## The Knight

rules-knight = Cavaleiro
rules-walks-you-down-and-wins-by-reading-you = Encurrala você e vence pela leitura.
rules-sturdy-and-honest-with-sword-and-shield = Firme e honesto, de espada e escudo.
rules-sword-jab = Estocada
rules-shield-kick = Chute de escudo
rules-lance-point = Ponta de lança
rules-meteor-slash = Corte meteoro
rules-air-sword-jab = Estocada aérea
rules-air-shield-kick = Chute de escudo aéreo
rules-air-meteor-slash = Corte meteoro aéreo
rules-low-thrust = Estocada baixa
rules-greave-cutter = Corta-grevas
rules-shield-rush = Investida de escudo
rules-siege-breaker = Quebra-cerco
rules-rising-crescent = Lua crescente
rules-comet-verdict = Veredito do cometa
rules-shield-toss = Arremesso de escudo
rules-lion-rampant = Leão rampante
rules-iron-shout = Grito de ferro
rules-parry = Aparo
rules-riposte = Réplica

## The Ninja

rules-ninja = Ninja
rules-gets-in-and-makes-you-guess-the-side = Chega perto e faz você adivinhar o lado.
rules-gets-in-and-makes-you-guess = Chega perto e faz você adivinhar.
rules-rushes-in-with-many-small-hits = Avança com muitos golpes pequenos.
rules-shadow-flurry = Rajada sombria
rules-flip-kick = Chute mortal
rules-kunai-burst = Salva de kunais
rules-air-shadow-flurry = Rajada sombria aérea
rules-air-flip-kick = Chute mortal aéreo
rules-air-kunai-burst = Salva de kunais aérea
rules-viper-jab = Bote de víbora
rules-reaping-wind = Vento ceifador
rules-phantom-cut = Corte fantasma
rules-falcon-dive = Mergulho do falcão
rules-twin-fangs = Presas gêmeas
rules-moon-kick = Chute lunar
rules-thousand-shadows = Mil sombras
rules-falling-leaf = Folha que cai
rules-rising-swallow = Andorinha
rules-smoke-bomb = Bomba de fumaça
rules-second-shadow = Segunda sombra
rules-third-shadow = Terceira sombra
rules-vanishing-step = Passo fugaz
rules-shadow-slide = Deslize sombrio
rules-falling-fang = Presa cadente
rules-creeping-fang = Presa rasteira
rules-double-jump = Pulo duplo

## The Mage

rules-mage = Mago
rules-owns-the-space-with-fire-and-traps = Domina o espaço com fogo e armadilhas.
rules-keeps-you-out-with-staff-and-fire = Mantém você longe com cajado e fogo.
rules-staff-tap = Toque de cajado
rules-arcane-boot = Bota arcana
rules-fire-orb = Orbe de fogo
rules-air-staff-tap = Toque de cajado aéreo
rules-air-arcane-boot = Bota arcana aérea
rules-air-fire-orb = Orbe de fogo aéreo
rules-ember-poke = Toque de brasa
rules-cinder-sweep = Rasteira de cinzas
rules-blink-lance = Lança fugaz
rules-sunfall = Queda do sol
rules-flare-staff = Cajado flamejante
rules-pyre-lift = Pira ascendente
rules-rising-orb = Orbe ascendente
rules-supernova = Supernova
rules-ember-grip = Garra de brasa
rules-flame-pillar = Pilar de chamas
rules-flash-point = Ponto de ignição
rules-rune-trap = Armadilha rúnica
rules-float = Flutuar

## Enemies

rules-grunt = Capanga
rules-circles-you-and-waits-its-turn = Cerca você e espera a vez.
rules-punch = Soco
rules-dasher = Corredor
rules-darts-in-from-afar-then-retreats = Ataca de longe e recua.
rules-lunge = Investida
rules-stick = Bastão
rules-outreaches-a-jab-but-is-weak-up-close = Alcança mais que um soco, mas é fraco de perto.
rules-poke = Cutucão
rules-brute = Brutamontes
rules-shrugs-off-light-hits-jump-its-quake-and-punish-it = Ignora golpes leves. Pule o tremor e castigue.
rules-slam = Pancada
rules-thrower = Arremessador
rules-keeps-away-any-strike-returns-its-stone = Fica longe. Qualquer golpe devolve a pedra.
rules-stone = Pedra
rules-machete = Facão
rules-hits-hardest-for-its-size = Bate mais forte que todos do seu tamanho.
rules-slash = Corte

## The lesson

rules-walk-up-to-the-dummy = Ande até o boneco.
rules-land-a-punch-and-then-a-kick-within-a-second = Acerte um soco e, em um segundo, um chute.
rules-kick-and-press-special-as-it-lands-that-is-a-cancel = Chute e aperte especial ao acertar. Isso é cancelar.
rules-jump-and-kick-on-the-way-down = Pule e chute na descida.
rules-the-dummy-fights-back-hold-block = O boneco revida. Segure a defesa.
rules-a-block-stops-a-strike-and-a-throw-beats-a-block-get-close-and-throw = A defesa para um golpe, e o agarrão vence a defesa. Chegue perto e agarre.
rules-now-it-throws-you-strike-first-or-press-throw-as-it-grabs = Agora ele agarra você. Bata antes ou aperte agarrão na hora.
rules-now-it-jumps-at-you-crouch-and-press-heavy-as-it-falls = Agora ele pula em você. Agache e aperte forte quando ele cair.
rules-it-is-blocking-high-crouch-and-kick-to-sweep-it = Ele defende em cima. Agache e chute para dar a rasteira.
rules-now-it-blocks-low-hold-heavy-until-it-flashes-and-let-go = Agora ele defende embaixo. Segure forte até brilhar e solte.
rules-land-your-special-it-is-slow-and-hits-hardest = Acerte seu especial. É lento e é o que mais bate.

## The Golem

rules-golem = Golem
rules-slow-huge-and-terrifying-up-close = Lento, enorme e terrível de perto.
rules-stone-fist = Punho de pedra
rules-air-stone-fist = Punho de pedra no ar
rules-boulder-boot = Chute de rocha
rules-air-boulder-boot = Chute de rocha no ar
rules-hammerfall = Marretada
rules-air-hammerfall = Marretada no ar
rules-knuckle-drag = Punho rasteiro
rules-fault-line = Falha
rules-rolling-stone = Pedra rolante
rules-rockfall = Queda de pedras
rules-battering-ram = Aríete
rules-upheaval = Soerguimento
rules-mountain-maker = Ergue-montanhas
rules-quarry-toss = Arremesso de pedreira
rules-eruption = Erupção
rules-shatter = Estilhaço
rules-landslide = Deslizamento
rules-skipping-stone = Pedra saltitante

## The Monk

rules-monk = Monge
rules-flows-between-stances-and-long-strings = Flui entre posturas e longas sequências.
rules-open-palm = Tapa aberto
rules-air-open-palm = Tapa aberto no ar
rules-temple-kick = Chute do templo
rules-air-temple-kick = Chute do templo no ar
rules-bell-strike = Toque do sino
rules-air-bell-strike = Toque do sino no ar
rules-root-palm = Palma raiz
rules-leaf-broom = Varre-folhas
rules-pilgrim-step = Passo do peregrino
rules-heel-of-heaven = Calcanhar do céu
rules-twin-lotus = Lótus gêmeo
rules-rising-incense = Incenso ascendente
rules-mirror-palm = Palma espelho
rules-hundred-bells = Cem sinos
rules-turning-wheel = Roda que gira
rules-waking-dragon = Dragão desperto
rules-great-shout = Grande grito
rules-second-palm = Segunda palma
rules-turning-kick = Chute giratório
rules-diving-crane = Garça em mergulho
rules-crane-stance = Postura da garça
rules-crane-beak = Bico da garça
rules-crane-wing = Asa da garça
rules-long-road = Longo caminho

## The Ranger

rules-ranger = Batedor
rules-sets-up-then-collects = Arma o lance e depois cobra.
rules-handle-jab = Golpe de cabo
rules-air-handle-jab = Golpe de cabo no ar
rules-spur-kick = Chute de espora
rules-air-spur-kick = Chute de espora no ar
rules-reeling-whip = Chicote de puxar
rules-air-reeling-whip = Chicote de puxar no ar
rules-low-jab = Golpe baixo
rules-ankle-snare = Laço no tornozelo
rules-sliding-boot = Carrinho
rules-hawk-stoop = Mergulho do gavião
rules-thunder-crack = Estalo de trovão
rules-sky-lash = Açoite ao céu
rules-rain-of-arrows = Chuva de flechas
rules-hog-tie = Amarração
rules-back-flip = Mortal para trás
rules-flare-shot = Sinalizador
rules-boomerang = Bumerangue
rules-hornet-flick = Picada de vespa
rules-wall-jump = Salto na parede
rules-there-and-back = Ida e volta

## The Warden

rules-warden = Guardião
rules-it-parries-as-it-swings-after-three-swings-it-erupts-jump-and-strike-while-it-cools = Apara enquanto golpeia. Após três golpes entra em erupção: pule e bata enquanto ele esfria.
rules-piston = Pistão
rules-iron-heel = Calcanhar de ferro
rules-drop-forge = Martelo de forja
rules-jump-it = Pule por cima.

## Arcade's endings

rules-the-warden-falls-and-the-circuit-s-gates-swing-open = O Guardião cai, e os portões do Circuito se escancaram.
rules-the-knight-takes-its-post-and-lets-every-challenger-in = O Cavaleiro assume o posto e deixa entrar todo desafiante.
rules-by-dawn-the-warden-s-key-is-gone-and-so-is-the-ninja = Ao amanhecer, a chave do Guardião sumiu. O Ninja também.
rules-every-locked-door-in-the-city-is-found-standing-open = Toda porta trancada da cidade amanhece aberta.
rules-the-mage-lifts-the-ember-out-of-the-warden-s-chest = O Mago tira a brasa do peito do Guardião.
rules-it-now-lights-the-whole-city-and-reads-the-mage-to-sleep = Hoje ela ilumina a cidade inteira e lê para o Mago dormir.
rules-the-golem-carries-the-cold-warden-up-to-the-highest-roof = O Golem leva o Guardião, já frio, ao terraço mais alto.
rules-by-spring-moss-and-sparrows-have-made-a-garden-of-it = Na primavera, o musgo e os pardais já fizeram dele um jardim.
rules-the-monk-bows-to-the-warden-and-leaves-the-crown-lying = O Monge se curva ao Guardião e deixa a coroa no chão.
rules-there-are-steps-to-sweep-and-the-first-class-is-at-dawn = Há degraus para varrer, e a primeira aula é ao amanhecer.
rules-the-ranger-collects-the-bounty-and-buys-the-whole-roof-a-meal = O Batedor recebe a recompensa e paga o jantar do terraço inteiro.
rules-like-the-boomerang-the-ranger-will-be-back = Como o bumerangue, o Batedor vai voltar.

# The rivals
rules-hops-at-you-again-and-again = Pula em você sem parar.
rules-cannot-block-in-the-air-meet-the-jump-with-your-launcher = No ar não há defesa. Receba o pulo com seu lançador.
rules-plods-forward-and-swings-for-the-fences = Avança devagar e bate com tudo.
rules-swings-from-too-far-step-back-then-hit-the-miss = Bate de muito longe. Recue e puna o erro.
rules-backs-away-and-casts-from-afar = Recua e lança magias de longe.
rules-panics-up-close-block-a-cast-then-dash-in = De perto, entra em pânico. Defenda e avance.
rules-hides-behind-his-shield-and-jabs-back = Esconde-se atrás do escudo e revida.
rules-always-blocks-high-sweep-him-or-throw-him = Sempre defende em cima. Use rasteira ou agarrão.
rules-gets-close-and-never-stops-jabbing = Cola em você e soca sem parar.
rules-always-attacks-as-she-gets-up-block-it-then-strike = Sempre ataca ao levantar. Defenda e golpeie.
rules-stays-low-and-goes-for-your-ankles = Fica abaixada e mira seus tornozelos.
rules-sweeps-too-often-block-low-then-punish = Abusa da rasteira. Defenda embaixo e puna.
rules-charges-in-and-never-lets-up = Parte para cima e não dá trégua.
rules-dashes-straight-at-you-stop-her-with-a-kick = Corre direto para você. Pare-a com um chute.
rules-walks-you-down-and-grabs = Encurrala você e agarra.
rules-grabs-whenever-he-is-close-jump-or-jab-first = De perto, sempre agarra. Pule ou soque antes.
rules-lays-traps-and-slips-away-behind-them = Arma armadilhas e escapa por trás delas.
rules-dashes-back-after-every-block-chase-her-to-the-wall = Recua após cada defesa. Leve-a à parede.
rules-waits-just-out-of-reach-and-kicks-what-comes = Espera fora de alcance e chuta quem vem.
rules-always-jumps-as-he-gets-up-have-your-launcher-ready = Sempre pula ao levantar. Prepare seu lançador.
rules-owns-the-middle-distance-with-her-whip = Domina a meia distância com o chicote.
rules-only-blocks-as-she-gets-up-throw-her = Ao levantar, só defende. Agarre-a.
rules-is-everywhere-at-once-and-wastes-nothing = Está em toda parte e não desperdiça nada.
rules-always-jabs-after-a-block-leave-a-gap-and-counter-it = Sempre soca após defender. Dê uma brecha e contra-ataque.
