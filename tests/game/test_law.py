"""The clue law, on the real lexicon."""

from dataclasses import asdict

import pytest

from tests.support.table import ENGLISH
from voicecodenames.game.law import Breach, Rule, judge_clue
from voicecodenames.language.en.lexicon import english
from voicecodenames.referee.wording import Line
from voicecodenames.store import save_format_1

# Model-labelled pairs of clue/card.
ILLEGAL = """
    geese/goose teeth/tooth feet/foot children/child women/woman knives/knife wolves/wolf cacti/cactus
    octopi/octopus dice/die swam/swim swum/swim flew/fly caught/catch bought/buy thought/think went/go
    struck/strike fought/fight wore/wear rang/ring sprung/spring bitten/bite hid/hide stuck/stick spies/spy
    ninjas/ninja robots/robot happier/happy biggest/big worse/bad lice/louse oxen/ox leaves/leaf
    thieves/thief dwarves/dwarf scuba/scuba_diver dive/scuba_diver york/new_york ness/loch_ness
    sky/skyscraper scraper/skyscraper million/millionaire hero/superhero super/superhero snow/snowman
    man/snowman fireman/snowman seahorse/horse starfish/star goldfish/gold moonlight/moon moonbeam/moon
    sunbeam/sun toothbrush/tooth paintbrush/brush doghouse/dog birdhouse/bird birdcage/cage catnip/cat
    bookworm/worm earthworm/worm raincoat/rain raindrop/drop snowflake/snow snowplow/snow teacup/cup
    teaspoon/spoon cupcake/cake eggshell/egg nutshell/shell seashell/shell firefly/fire campfire/fire
    bonfire/fire handbag/hand handshake/hand armchair/chair wheelchair/wheel doorknob/door doormat/door
    mailbox/box sandbox/box sandcastle/castle lighthouse/light spaceship/ship shipwreck/ship sailboat/boat
    rowboat/row tugboat/boat bathtub/bath bathrobe/bath necktie/tie shoelace/shoe shoelace/horseshoe
    racehorse/horseshoe horseback/horseshoe baseball/football footprint/football eyeball/eye eyelash/eye
    fingernail/nail thumbtack/thumb hairpin/pin pincushion/pin keyhole/key keystone/key kingpin/king
    wildcat/cat catfish/cat bulldozer/bull ladybird/lady mousetrap/mouse mousetrap/trap beehive/bee
    honeybee/bee honeymoon/moon applesauce/apple pineapple/apple grapefruit/grape watermelon/water
    waterproof/water underwater/water windmill/wind windpipe/pipe bagpipe/pipe bagpipes/pipe
    blackboard/board skateboard/keyboard paperclip/paper newspaper/paper wallpaper/wall firewall/wall
    chairman/chair policeman/police postman/post nightmare/night midnight/night daydream/day sunday/day
    greenhouse/green greyhound/hound swordfish/sword swordsman/sword dragonfly/dragon wristwatch/watch
    stopwatch/watch clockwork/clock clockwise/clock glassware/glass sunglasses/glass hourglass/glass
    ironing/iron railroad/rail trainer/train pilots/pilot dancing/dance dancer/dance golden/gold wooden/wood
    icy/ice witchcraft/witch bewitched/witch ghostly/ghost kingly/king bellboy/bell doorbell/bell
    cowbell/bell dumbbell/bell tablecloth/table timetable/table bedbug/bug bedtime/bed riverbed/bed
    crossbow/cross crossword/cross whaling/whale whaler/whale mousy/mouse breakable/break unbreakable/break
    outbreak/break daybreak/break breakdown/break jetpack/jet lifeguard/life spyglass/spy rattlesnake/snake
    snakeskin/snake gunpowder/powder toothpick/pick carpool/pool whirlpool/pool pitchfork/fork
    snowshoes/horseshoes horses/horseshoe shoes/horseshoe iceberg/ice_cream creamy/ice_cream sawdust/saw
    chalkboard/chalk lionfish/lion pigsty/pig pigpen/pen milkman/milk cheesecake/cheese tabletop/table
    moonwalk/moon starlight/star rocketship/rocket hairbrush/hair forehead/head seesaw/saw yardstick/stick
    lampshade/lamp lamppost/post bluebell/bell ponytail/tail cocktail/tail nightgown/night toenail/toe
    teapot/pot eggplant/egg jellybean/bean snowsuit/suit fishbowl/bowl flagpole/pole tadpoles/tadpole
    colour/color gray/grey breakage/break teacher/teach egyptian/egypt rose/rise cafe/café whale's/whale
    icecream/ice_cream ice-cream/ice_cream hotdogs/hot_dog mother/mother-in-law usa/u.s.a. zorblax/zorblax
    roommate/room teammate/team reddish/red
"""
LEGAL = """
    pen/penguin pig/pigeon ant/elephant ant/giant hip/ship ear/bear art/heart one/phone rat/pirate
    ring/spring ring/string king/viking cat/caterpillar pillar/caterpillar ham/hamster lion/million
    car/carrot rot/carrot son/season sea/season can/candle pan/panther don/london key/monkey key/turkey
    key/donkey bar/barber bat/battle bat/acrobat win/window dow/window tin/martin pump/pumpkin kin/napkin
    nap/napkin mush/mushroom room/mushroom bud/budget tar/target leg/legend end/legend pal/palace ace/palace
    man/mango go/mango man/human man/roman man/german fur/furniture ten/kitten kit/kitten kit/kitchen
    hen/kitchen cap/captain cab/cabbage age/cabbage mess/message pass/compass arm/alarm arm/farm
    ship/friendship hood/childhood ship/worship moth/mother broth/brother corn/corner ham/hammer flow/flower
    tow/tower show/shower numb/number wall/wallet bull/bullet tab/tablet table/tablet pup/puppet rock/rocket
    jack/jacket doll/dollar cell/cellar sum/summer win/winter port/report port/important ear/early bee/beer
    see/seed wee/weed be/bed new/news is/island land/scotland ice/police ice/office lace/palace ape/grape
    rape/grape rain/train rain/brain star/start cast/castle pea/peach cow/coward crow/crown ball/balloon
    ball/ballet band/bandit butt/button but/butter dam/damage disc/discover fan/fantasy gin/engine
    grim/pilgrim hat/hatch jam/pajamas lab/label mat/matter mist/mister mist/mistake par/parrot pie/pier
    pin/pine plan/planet pot/potato toe/potato sand/sandal sand/sandwich witch/sandwich scar/scarf tea/team
    ten/tennis tent/content war/warm war/reward pant/panther flour/flower sea/see son/sun hare/hair
    pair/pear mail/male bare/bear whale/wail ocean/whale king/queen dog/puppy cat/kitten pet/trumpet
    off/office char/charity miss/mission pass/passion lot/lotion port/portion sect/section fact/factory
    leg/legal met/metal pet/petal tot/total cap/capital ant/antelope den/garden guard/garden bun/bunny
    pen/penny bell/belly part/party bat/battery arch/archer tail/tailor may/mayor doc/doctor spar/sparrow
    arrow/sparrow cock/cockatoo hum/human bus/business din/dinner let/letter lad/ladder pep/pepper slip/slim
    sweat/sweater draw/drawer tick/ticket pick/pickle buck/buckle sing/single need/needle cand/candy
    car/cargo go/cargo car/carton hero/heron rest/forest for/forest tune/fortune sure/treasure adder/ladder
    sit/site hop/hope hopping/hope taping/tap caning/can staring/star pining/pin planing/plan scared/scar
    bared/bar hip/editorship see/chainsaw sunrise/rose plumbing/plum ability/profitability per/zipper
    ate/alienate on/button even/evening of/lord_of_the_rings check-in/mother-in-law zorblaxes/zorblax
    zorb/zorblax
"""


def judge(clue, *cards, **house_rules):
    return judge_clue(clue, cards, english(), **house_rules)


def pairs(text):
    return [tuple(pair.replace("_", " ").split("/")) for pair in text.split()]


@pytest.mark.parametrize(
    ("card", "clue", "reason"),
    [
        ("whale", "whale", "Whale is on the table."),
        ("whale", " WHALE ", "Whale is on the table."),
        ("break", "broken", "Broken is a form of break."),
        ("break", "breaks", "Breaks is a form of break."),
        ("break", "breaking", "Breaking is a form of break."),
        ("mouse", "mice", "Mice is a form of mouse."),
        ("horseshoe", "horse", "Horse is part of horseshoe."),
        ("horseshoe", "shoe", "Shoe is part of horseshoe."),
        ("horseshoe", "shoes", "Shoes is a form of shoe, part of horseshoe."),
        ("horseshoe", "snowshoe", "Snowshoe and horseshoe share shoe."),
        ("ice cream", "ice", "Ice is part of ice cream."),
        ("ice cream", "cream", "Cream is part of ice cream."),
        ("shoe", "horseshoe", "Shoe is part of horseshoe."),
        ("shoes", "horseshoe", "Shoes is a form of shoe, part of horseshoe."),
    ],
)
def test_an_illegal_clue_has_a_reason_and_a_card(card, clue, reason):
    breach, word = judge(clue, "piano", card), clue.strip().lower()
    assert breach.card == card
    assert ENGLISH.sentences(Line(f"breach.{breach.rule}", clue=word, card=card, part=breach.part)) == [
        reason
    ]
    saved = {"events": [{"word": word, "breach": reason}]}  # as format 1 kept it
    save_format_1.upgrade_move(saved, ("piano", card))
    assert saved["events"][0]["breach"] == asdict(breach)


@pytest.mark.parametrize(
    ("card", "clue"),
    [
        ("england", "land"),
        ("row", "sparrow"),
        ("carpet", "car"),
        ("carpet", "pet"),
        ("knight", "night"),
        *(("piano", clue) for clue in ("eight", "3", "B", "1", "Daniel", "strudel", "NASA", "mother-in-law")),
    ],
)
def test_legal_clues(card, clue):
    assert judge(clue, card) is None


def test_a_card_restricts_clues_only_until_it_is_guessed():
    assert judge("whale", "whale", "piano")
    assert judge("whale", "piano") is None


def test_forms_and_parts_are_illegal_both_ways():
    missed = [(a, b) for a, b in pairs(ILLEGAL) if not judge(a, b) or not judge(b, a, names=True)]
    assert missed == []


def test_shared_letters_sounds_and_meanings_are_legal_both_ways():
    flagged = [(a, b) for a, b in pairs(LEGAL) if judge(a, b) or judge(b, a, names=True)]
    assert flagged == []


def test_the_card_itself_is_the_reason_given():
    assert judge("shoe", "horseshoe", "shoe").card == "shoe"


def test_names_of_several_words_are_off_by_default():
    assert judge("Daniel Radcliffe", "piano") == Breach(Rule.SEVERAL_WORDS)
    assert judge("Daniel Radcliffe", "piano", names=True) is None
    assert judge("daniel radcliffe", "piano", names=True) is None
    assert judge("Stephen King", "king", names=True).card == "king"


def test_hyphens_can_be_forbidden():
    assert judge("mother-in-law", "piano", hyphens=False) == Breach(Rule.HYPHEN)
    assert judge("mother", "piano", hyphens=False) is None


@pytest.mark.parametrize("clue", ["NASA", "nasa", "FBI", "ufo", "U.S.A.", "nypd", "XKCD"])
def test_acronyms_can_be_forbidden(clue):
    assert judge(clue, "piano") is None
    assert judge(clue, "piano", acronyms=False) == Breach(Rule.ACRONYM)


@pytest.mark.parametrize(
    "clue", ["laser", "RADAR", "OCEAN", "DANIEL", "B", "007", "CAFÉ", "DON'T", "zorblax"]
)
def test_capitals_alone_make_no_acronym(clue):
    assert judge(clue, "piano", acronyms=False) is None


@pytest.mark.parametrize("clue", ["", " ", "?", "🐳", "кот"])
def test_what_is_no_english_word_is_legal(clue):
    assert judge(clue, "whale", "🎹", "!") is None
