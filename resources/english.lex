// English for pointing things out on a table, in SPF's notation: words :- SYNTAX : form.
// Copy it, change it and pass it with --lexicon. It says how words combine; what each constant denotes is learned.
// docs/methods/grounding.md lists the few constants with a fixed meaning. Words that are not here are learned or skipped.

// A long text is parsed in pieces. One ends at a BREAK, and one begins at a COMMAND. One that begins at IGNORE is left out.
, :- BREAK : true:t
( :- BREAK : true:t
) :- BREAK : true:t
but :- BREAK : true:t
pick :- COMMAND : true:t
pickup :- COMMAND : true:t
grab :- COMMAND : true:t
take :- COMMAND : true:t
select :- COMMAND : true:t
choose :- COMMAND : true:t
get :- COMMAND : true:t
fetch :- COMMAND : true:t
want :- COMMAND : true:t
give :- COMMAND : true:t
hand me :- COMMAND : true:t
bring :- COMMAND : true:t
point to :- COMMAND : true:t
point at :- COMMAND : true:t
do not :- IGNORE : true:t
don't :- IGNORE : true:t
don’t :- IGNORE : true:t
never :- IGNORE : true:t
ignore :- IGNORE : true:t
skip :- IGNORE : true:t

// Determiners, pronouns and lists. The entry with no words is for a bare noun.
:- NP/N : the:<<e,t>,e>
the :- NP/N : the:<<e,t>,e>
a :- NP/N : the:<<e,t>,e>
an :- NP/N : the:<<e,t>,e>
another :- NP/N : the:<<e,t>,e>
those :- NP/N : the:<<e,t>,e>
these :- NP/N : the:<<e,t>,e>
any :- NP/N : the:<<e,t>,e>
it :- NP : it:e
them :- NP : it:e
that one :- NP : it:e
those :- NP : it:e
these :- NP : it:e
this one :- NP : it:e
it :- IT : it:e
them :- IT : it:e
you :- WHO : you:e
yourself :- WHO : you:e
your side :- WHO : you:e
your end :- WHO : you:e
your position :- WHO : you:e
them :- WHO : you:e
me :- WHO : me:e
myself :- WHO : me:e
my side :- WHO : me:e
my end :- WHO : me:e
and :- NP\NP/NP : (lambda $0:e (lambda $1:e (plus:<e*,e> $1 $0)))
or :- C : disj:c
not :- PP/PP : (lambda $0:<e,t> (lambda $1:e (not:<t,t> ($0 $1))))
isn't :- PP/PP : (lambda $0:<e,t> (lambda $1:e (not:<t,t> ($0 $1))))
not :- ADJ/ADJ : (lambda $0:<e,t> (lambda $1:e (not:<t,t> ($0 $1))))
isn't :- ADJ/ADJ : (lambda $0:<e,t> (lambda $1:e (not:<t,t> ($0 $1))))

// Colours and sizes
red :- ADJ : (color:<color,<e,t>> red:color)
red :- N : (color:<color,<e,t>> red:color)
orange :- ADJ : (color:<color,<e,t>> orange:color)
orange :- N : (color:<color,<e,t>> orange:color)
yellow :- ADJ : (color:<color,<e,t>> yellow:color)
yellow :- N : (color:<color,<e,t>> yellow:color)
green :- ADJ : (color:<color,<e,t>> green:color)
green :- N : (color:<color,<e,t>> green:color)
blue :- ADJ : (color:<color,<e,t>> blue:color)
blue :- N : (color:<color,<e,t>> blue:color)
purple :- ADJ : (color:<color,<e,t>> purple:color)
violet :- ADJ : (color:<color,<e,t>> purple:color)
magenta :- ADJ : (color:<color,<e,t>> purple:color)
purple :- N : (color:<color,<e,t>> purple:color)
violet :- N : (color:<color,<e,t>> purple:color)
magenta :- N : (color:<color,<e,t>> purple:color)
pink :- ADJ : (color:<color,<e,t>> pink:color)
pink :- N : (color:<color,<e,t>> pink:color)
brown :- ADJ : (color:<color,<e,t>> brown:color)
tan :- ADJ : (color:<color,<e,t>> brown:color)
brown :- N : (color:<color,<e,t>> brown:color)
tan :- N : (color:<color,<e,t>> brown:color)
black :- ADJ : (color:<color,<e,t>> black:color)
black :- N : (color:<color,<e,t>> black:color)
white :- ADJ : (color:<color,<e,t>> white:color)
white :- N : (color:<color,<e,t>> white:color)
grey :- ADJ : (color:<color,<e,t>> grey:color)
gray :- ADJ : (color:<color,<e,t>> grey:color)
grey :- N : (color:<color,<e,t>> grey:color)
gray :- N : (color:<color,<e,t>> grey:color)
cyan :- ADJ : (color:<color,<e,t>> cyan:color)
turquoise :- ADJ : (color:<color,<e,t>> cyan:color)
cyan :- N : (color:<color,<e,t>> cyan:color)
turquoise :- N : (color:<color,<e,t>> cyan:color)
big :- ADJ : large:<e,t>
large :- ADJ : large:<e,t>
small :- ADJ : small:<e,t>
little :- ADJ : small:<e,t>

// Nouns
block :- N : (shape:<shape,<e,t>> block:shape)
cube :- N : (shape:<shape,<e,t>> block:shape)
box :- N : (shape:<shape,<e,t>> block:shape)
brick :- N : (shape:<shape,<e,t>> block:shape)
blocks :- N : (lambda $0:e (and:<t*,t> (shape:<shape,<e,t>> block:shape $0) (plural:<e,t> $0)))
cubes :- N : (lambda $0:e (and:<t*,t> (shape:<shape,<e,t>> block:shape $0) (plural:<e,t> $0)))
boxes :- N : (lambda $0:e (and:<t*,t> (shape:<shape,<e,t>> block:shape $0) (plural:<e,t> $0)))
bricks :- N : (lambda $0:e (and:<t*,t> (shape:<shape,<e,t>> block:shape $0) (plural:<e,t> $0)))
bowl :- N : (shape:<shape,<e,t>> bowl:shape)
dish :- N : (shape:<shape,<e,t>> bowl:shape)
bowls :- N : (lambda $0:e (and:<t*,t> (shape:<shape,<e,t>> bowl:shape $0) (plural:<e,t> $0)))
dishes :- N : (lambda $0:e (and:<t*,t> (shape:<shape,<e,t>> bowl:shape $0) (plural:<e,t> $0)))
mug :- N : (shape:<shape,<e,t>> mug:shape)
cup :- N : (shape:<shape,<e,t>> mug:shape)
mugs :- N : (lambda $0:e (and:<t*,t> (shape:<shape,<e,t>> mug:shape $0) (plural:<e,t> $0)))
cups :- N : (lambda $0:e (and:<t*,t> (shape:<shape,<e,t>> mug:shape $0) (plural:<e,t> $0)))
plate :- N : (shape:<shape,<e,t>> plate:shape)
saucer :- N : (shape:<shape,<e,t>> plate:shape)
plates :- N : (lambda $0:e (and:<t*,t> (shape:<shape,<e,t>> plate:shape $0) (plural:<e,t> $0)))
saucers :- N : (lambda $0:e (and:<t*,t> (shape:<shape,<e,t>> plate:shape $0) (plural:<e,t> $0)))
ball :- N : (shape:<shape,<e,t>> ball:shape)
sphere :- N : (shape:<shape,<e,t>> ball:shape)
balls :- N : (lambda $0:e (and:<t*,t> (shape:<shape,<e,t>> ball:shape $0) (plural:<e,t> $0)))
spheres :- N : (lambda $0:e (and:<t*,t> (shape:<shape,<e,t>> ball:shape $0) (plural:<e,t> $0)))
pyramid :- N : (shape:<shape,<e,t>> pyramid:shape)
prism :- N : (shape:<shape,<e,t>> pyramid:shape)
pyramids :- N : (lambda $0:e (and:<t*,t> (shape:<shape,<e,t>> pyramid:shape $0) (plural:<e,t> $0)))
prisms :- N : (lambda $0:e (and:<t*,t> (shape:<shape,<e,t>> pyramid:shape $0) (plural:<e,t> $0)))
cylinder :- N : (shape:<shape,<e,t>> cylinder:shape)
cylinders :- N : (lambda $0:e (and:<t*,t> (shape:<shape,<e,t>> cylinder:shape $0) (plural:<e,t> $0)))
bottle :- N : (shape:<shape,<e,t>> bottle:shape)
bottles :- N : (lambda $0:e (and:<t*,t> (shape:<shape,<e,t>> bottle:shape $0) (plural:<e,t> $0)))
one :- N : one:<e,t>
ones :- N : (lambda $0:e (and:<t*,t> (one:<e,t> $0) (plural:<e,t> $0)))
thing :- N : thing:<e,t>
object :- N : thing:<e,t>
item :- N : thing:<e,t>
things :- N : (lambda $0:e (and:<t*,t> (thing:<e,t> $0) (plural:<e,t> $0)))
objects :- N : (lambda $0:e (and:<t*,t> (thing:<e,t> $0) (plural:<e,t> $0)))
items :- N : (lambda $0:e (and:<t*,t> (thing:<e,t> $0) (plural:<e,t> $0)))
group of :- N/N : (lambda $0:<e,t> $0)
cluster of :- N/N : (lambda $0:<e,t> $0)
grouping of :- N/N : (lambda $0:<e,t> $0)
set of :- N/N : (lambda $0:<e,t> $0)
row of :- N/N : (lambda $0:<e,t> $0)
line of :- N/N : (lambda $0:<e,t> $0)
bunch of :- N/N : (lambda $0:<e,t> $0)

// Counts and ordinals
two :- N/N : (lambda $0:<e,t> (lambda $1:e (and:<t*,t> ($0 $1) (count:<i,<e,t>> 2:i $1))))
2 :- N/N : (lambda $0:<e,t> (lambda $1:e (and:<t*,t> ($0 $1) (count:<i,<e,t>> 2:i $1))))
both :- N/N : (lambda $0:<e,t> (lambda $1:e (and:<t*,t> ($0 $1) (count:<i,<e,t>> 2:i $1))))
pair :- N/N : (lambda $0:<e,t> (lambda $1:e (and:<t*,t> ($0 $1) (count:<i,<e,t>> 2:i $1))))
three :- N/N : (lambda $0:<e,t> (lambda $1:e (and:<t*,t> ($0 $1) (count:<i,<e,t>> 3:i $1))))
3 :- N/N : (lambda $0:<e,t> (lambda $1:e (and:<t*,t> ($0 $1) (count:<i,<e,t>> 3:i $1))))
four :- N/N : (lambda $0:<e,t> (lambda $1:e (and:<t*,t> ($0 $1) (count:<i,<e,t>> 4:i $1))))
4 :- N/N : (lambda $0:<e,t> (lambda $1:e (and:<t*,t> ($0 $1) (count:<i,<e,t>> 4:i $1))))
five :- N/N : (lambda $0:<e,t> (lambda $1:e (and:<t*,t> ($0 $1) (count:<i,<e,t>> 5:i $1))))
5 :- N/N : (lambda $0:<e,t> (lambda $1:e (and:<t*,t> ($0 $1) (count:<i,<e,t>> 5:i $1))))
six :- N/N : (lambda $0:<e,t> (lambda $1:e (and:<t*,t> ($0 $1) (count:<i,<e,t>> 6:i $1))))
6 :- N/N : (lambda $0:<e,t> (lambda $1:e (and:<t*,t> ($0 $1) (count:<i,<e,t>> 6:i $1))))
first :- ADJ : (nth:<i,<e,t>> 1:i)
1st :- ADJ : (nth:<i,<e,t>> 1:i)
second :- ADJ : (nth:<i,<e,t>> 2:i)
2nd :- ADJ : (nth:<i,<e,t>> 2:i)
third :- ADJ : (nth:<i,<e,t>> 3:i)
3rd :- ADJ : (nth:<i,<e,t>> 3:i)
fourth :- ADJ : (nth:<i,<e,t>> 4:i)
4th :- ADJ : (nth:<i,<e,t>> 4:i)
fifth :- ADJ : (nth:<i,<e,t>> 5:i)
5th :- ADJ : (nth:<i,<e,t>> 5:i)
sixth :- ADJ : (nth:<i,<e,t>> 6:i)
6th :- ADJ : (nth:<i,<e,t>> 6:i)

// Directions (D), and whose they are
left :- D : left:<e,<e,t>>
left hand side :- D : left:<e,<e,t>>
left-hand :- D : left:<e,<e,t>>
lefthand :- D : left:<e,<e,t>>
right :- D : right:<e,<e,t>>
right hand side :- D : right:<e,<e,t>>
right-hand :- D : right:<e,<e,t>>
righthand :- D : right:<e,<e,t>>
front :- D : front:<e,<e,t>>
back :- D : behind:<e,<e,t>>
rear :- D : behind:<e,<e,t>>
top :- D : top:<e,<e,t>>
upper :- D : top:<e,<e,t>>
north :- D : top:<e,<e,t>>
bottom :- D : bottom:<e,<e,t>>
lower :- D : bottom:<e,<e,t>>
south :- D : bottom:<e,<e,t>>
your :- D/D : (lambda $0:<e,<e,t>> (lambda $1:e (lambda $2:e (seen:<e,<<e,<e,t>>,<e,<e,t>>>> you:e $0 $1 $2))))
their :- D/D : (lambda $0:<e,<e,t>> (lambda $1:e (lambda $2:e (seen:<e,<<e,<e,t>>,<e,<e,t>>>> you:e $0 $1 $2))))
your perspective :- PP : (lambda $0:e (viewpoint:<e,<e,t>> you:e $0))
your point of view :- PP : (lambda $0:e (viewpoint:<e,<e,t>> you:e $0))
your view :- PP : (lambda $0:e (viewpoint:<e,<e,t>> you:e $0))
your viewpoint :- PP : (lambda $0:e (viewpoint:<e,<e,t>> you:e $0))
my :- D/D : (lambda $0:<e,<e,t>> (lambda $1:e (lambda $2:e (seen:<e,<<e,<e,t>>,<e,<e,t>>>> me:e $0 $1 $2))))
my perspective :- PP : (lambda $0:e (viewpoint:<e,<e,t>> me:e $0))
my point of view :- PP : (lambda $0:e (viewpoint:<e,<e,t>> me:e $0))
my view :- PP : (lambda $0:e (viewpoint:<e,<e,t>> me:e $0))
my viewpoint :- PP : (lambda $0:e (viewpoint:<e,<e,t>> me:e $0))
side :- D\D : (lambda $0:<e,<e,t>> $0)
edge :- D\D : (lambda $0:<e,<e,t>> $0)

// "On the right" is of the plane; "to the right of it" is of an object
on :- PP/D : (lambda $0:<e,<e,t>> (lambda $1:e ($0 $1 plane:e)))
to :- PP/D : (lambda $0:<e,<e,t>> (lambda $1:e ($0 $1 plane:e)))
at :- PP/D : (lambda $0:<e,<e,t>> (lambda $1:e ($0 $1 plane:e)))
in :- PP/D : (lambda $0:<e,<e,t>> (lambda $1:e ($0 $1 plane:e)))
towards :- PP/D : (lambda $0:<e,<e,t>> (lambda $1:e ($0 $1 plane:e)))
toward :- PP/D : (lambda $0:<e,<e,t>> (lambda $1:e ($0 $1 plane:e)))
near :- PP/D : (lambda $0:<e,<e,t>> (lambda $1:e ($0 $1 plane:e)))
of :- PP/NP\D : (lambda $0:<e,<e,t>> (lambda $1:e (lambda $2:e ($0 $2 $1))))
of :- PP/WHO\D : (lambda $0:<e,<e,t>> (lambda $1:e (lambda $2:e (seen:<e,<<e,<e,t>>,<e,<e,t>>>> $1 $0 $2 plane:e))))
to the left of :- PP/NP : (lambda $0:e (lambda $1:e (left:<e,<e,t>> $1 $0)))
on the left of :- PP/NP : (lambda $0:e (lambda $1:e (left:<e,<e,t>> $1 $0)))
to the right of :- PP/NP : (lambda $0:e (lambda $1:e (right:<e,<e,t>> $1 $0)))
on the right of :- PP/NP : (lambda $0:e (lambda $1:e (right:<e,<e,t>> $1 $0)))
of the table :- D\D : (lambda $0:<e,<e,t>> $0)
its :- PP/D : (lambda $0:<e,<e,t>> (lambda $1:e ($0 $1 it:e)))
left :- N/N : (lambda $0:<e,t> (lambda $1:e (and:<t*,t> ($0 $1) (left:<e,<e,t>> $1 plane:e))))
right :- N/N : (lambda $0:<e,t> (lambda $1:e (and:<t*,t> ($0 $1) (right:<e,<e,t>> $1 plane:e))))
front :- N/N : (lambda $0:<e,t> (lambda $1:e (and:<t*,t> ($0 $1) (front:<e,<e,t>> $1 plane:e))))
back :- N/N : (lambda $0:<e,t> (lambda $1:e (and:<t*,t> ($0 $1) (behind:<e,<e,t>> $1 plane:e))))
rear :- N/N : (lambda $0:<e,t> (lambda $1:e (and:<t*,t> ($0 $1) (behind:<e,<e,t>> $1 plane:e))))
top :- N/N : (lambda $0:<e,t> (lambda $1:e (and:<t*,t> ($0 $1) (top:<e,<e,t>> $1 plane:e))))
upper :- N/N : (lambda $0:<e,t> (lambda $1:e (and:<t*,t> ($0 $1) (top:<e,<e,t>> $1 plane:e))))
bottom :- N/N : (lambda $0:<e,t> (lambda $1:e (and:<t*,t> ($0 $1) (bottom:<e,<e,t>> $1 plane:e))))
lower :- N/N : (lambda $0:<e,t> (lambda $1:e (and:<t*,t> ($0 $1) (bottom:<e,<e,t>> $1 plane:e))))

// Places
in the middle :- ADJ : (lambda $0:e (amid:<e,<e,t>> $0 plane:e))
in the center :- ADJ : (lambda $0:e (amid:<e,<e,t>> $0 plane:e))
in the centre :- ADJ : (lambda $0:e (amid:<e,<e,t>> $0 plane:e))
middle :- ADJ : (lambda $0:e (amid:<e,<e,t>> $0 plane:e))
center :- ADJ : (lambda $0:e (amid:<e,<e,t>> $0 plane:e))
centre :- ADJ : (lambda $0:e (amid:<e,<e,t>> $0 plane:e))
central :- ADJ : (lambda $0:e (amid:<e,<e,t>> $0 plane:e))
middle of the table :- PP : (lambda $0:e (centre:<e,<e,t>> $0 plane:e))
in the middle of the table :- PP : (lambda $0:e (centre:<e,<e,t>> $0 plane:e))
center of the table :- PP : (lambda $0:e (centre:<e,<e,t>> $0 plane:e))
in the center of the table :- PP : (lambda $0:e (centre:<e,<e,t>> $0 plane:e))
centre of the table :- PP : (lambda $0:e (centre:<e,<e,t>> $0 plane:e))
in the centre of the table :- PP : (lambda $0:e (centre:<e,<e,t>> $0 plane:e))
in the corner :- ADJ : (lambda $0:e (corner:<e,<e,t>> $0 plane:e))
corner :- ADJ : (lambda $0:e (corner:<e,<e,t>> $0 plane:e))
corner :- D\D : (lambda $0:<e,<e,t>> (lambda $1:e (lambda $2:e (and:<t*,t> ($0 $1 $2) (corner:<e,<e,t>> $1 $2)))))
at the edge :- ADJ : (lambda $0:e (edge:<e,<e,t>> $0 plane:e))
on the edge :- ADJ : (lambda $0:e (edge:<e,<e,t>> $0 plane:e))
outside :- ADJ : (lambda $0:e (edge:<e,<e,t>> $0 plane:e))
outer :- ADJ : (lambda $0:e (edge:<e,<e,t>> $0 plane:e))
alone :- ADJ : alone:<e,t>
by itself :- ADJ : alone:<e,t>
on its own :- ADJ : alone:<e,t>
lone :- ADJ : alone:<e,t>
solitary :- ADJ : alone:<e,t>
isolated :- ADJ : alone:<e,t>
separate :- ADJ : alone:<e,t>
separated :- ADJ : alone:<e,t>
single :- ADJ : alone:<e,t>
together :- ADJ : crowded:<e,t>
clustered :- ADJ : crowded:<e,t>
grouped :- ADJ : crowded:<e,t>
close together :- ADJ : crowded:<e,t>
near :- PP/WHO : (lambda $0:e (lambda $1:e (near:<e,<e,t>> $1 $0)))
close to :- PP/WHO : (lambda $0:e (lambda $1:e (near:<e,<e,t>> $1 $0)))
next to :- PP/WHO : (lambda $0:e (lambda $1:e (near:<e,<e,t>> $1 $0)))
in front of :- PP/WHO : (lambda $0:e (lambda $1:e (front:<e,<e,t>> $1 $0)))
right in front of :- PP/WHO : (lambda $0:e (lambda $1:e (front:<e,<e,t>> $1 $0)))
ahead of :- PP/WHO : (lambda $0:e (lambda $1:e (front:<e,<e,t>> $1 $0)))
away from :- PP/WHO : (lambda $0:e (lambda $1:e (far:<e,<e,t>> $1 $0)))
far from :- PP/WHO : (lambda $0:e (lambda $1:e (far:<e,<e,t>> $1 $0)))
across from :- PP/WHO : (lambda $0:e (lambda $1:e (far:<e,<e,t>> $1 $0)))
opposite :- PP/WHO : (lambda $0:e (lambda $1:e (far:<e,<e,t>> $1 $0)))
middle of :- N/NP : (lambda $0:e (lambda $1:e (and:<t*,t> (amid:<e,<e,t>> $1 plane:e) (among:<e,<e,t>> $1 $0))))
center of :- N/NP : (lambda $0:e (lambda $1:e (and:<t*,t> (amid:<e,<e,t>> $1 plane:e) (among:<e,<e,t>> $1 $0))))
centre of :- N/NP : (lambda $0:e (lambda $1:e (and:<t*,t> (amid:<e,<e,t>> $1 plane:e) (among:<e,<e,t>> $1 $0))))

// Relations
next to :- PP/NP : (lambda $0:e (lambda $1:e (near:<e,<e,t>> $1 $0)))
right next to :- PP/NP : (lambda $0:e (lambda $1:e (near:<e,<e,t>> $1 $0)))
beside :- PP/NP : (lambda $0:e (lambda $1:e (near:<e,<e,t>> $1 $0)))
right beside :- PP/NP : (lambda $0:e (lambda $1:e (near:<e,<e,t>> $1 $0)))
adjacent :- PP/NP : (lambda $0:e (lambda $1:e (near:<e,<e,t>> $1 $0)))
near :- PP/NP : (lambda $0:e (lambda $1:e (near:<e,<e,t>> $1 $0)))
close to :- PP/NP : (lambda $0:e (lambda $1:e (near:<e,<e,t>> $1 $0)))
by :- PP/NP : (lambda $0:e (lambda $1:e (near:<e,<e,t>> $1 $0)))
neighboring :- PP/NP : (lambda $0:e (lambda $1:e (near:<e,<e,t>> $1 $0)))
neighbouring :- PP/NP : (lambda $0:e (lambda $1:e (near:<e,<e,t>> $1 $0)))
touching :- PP/NP : (lambda $0:e (lambda $1:e (touching:<e,<e,t>> $1 $0)))
touches :- PP/NP : (lambda $0:e (lambda $1:e (touching:<e,<e,t>> $1 $0)))
against :- PP/NP : (lambda $0:e (lambda $1:e (touching:<e,<e,t>> $1 $0)))
in front of :- PP/NP : (lambda $0:e (lambda $1:e (front:<e,<e,t>> $1 $0)))
right in front of :- PP/NP : (lambda $0:e (lambda $1:e (front:<e,<e,t>> $1 $0)))
before :- PP/NP : (lambda $0:e (lambda $1:e (front:<e,<e,t>> $1 $0)))
ahead of :- PP/NP : (lambda $0:e (lambda $1:e (front:<e,<e,t>> $1 $0)))
behind :- PP/NP : (lambda $0:e (lambda $1:e (behind:<e,<e,t>> $1 $0)))
right behind :- PP/NP : (lambda $0:e (lambda $1:e (behind:<e,<e,t>> $1 $0)))
past :- PP/NP : (lambda $0:e (lambda $1:e (behind:<e,<e,t>> $1 $0)))
beyond :- PP/NP : (lambda $0:e (lambda $1:e (behind:<e,<e,t>> $1 $0)))
after :- PP/NP : (lambda $0:e (lambda $1:e (behind:<e,<e,t>> $1 $0)))
above :- PP/NP : (lambda $0:e (lambda $1:e (above:<e,<e,t>> $1 $0)))
right above :- PP/NP : (lambda $0:e (lambda $1:e (above:<e,<e,t>> $1 $0)))
below :- PP/NP : (lambda $0:e (lambda $1:e (below:<e,<e,t>> $1 $0)))
right below :- PP/NP : (lambda $0:e (lambda $1:e (below:<e,<e,t>> $1 $0)))
under :- PP/NP : (lambda $0:e (lambda $1:e (under:<e,<e,t>> $1 $0)))
underneath :- PP/NP : (lambda $0:e (lambda $1:e (under:<e,<e,t>> $1 $0)))
beneath :- PP/NP : (lambda $0:e (lambda $1:e (under:<e,<e,t>> $1 $0)))
on :- PP/NP : (lambda $0:e (lambda $1:e (on:<e,<e,t>> $1 $0)))
on top of :- PP/NP : (lambda $0:e (lambda $1:e (on:<e,<e,t>> $1 $0)))
atop :- PP/NP : (lambda $0:e (lambda $1:e (on:<e,<e,t>> $1 $0)))
in :- PP/NP : (lambda $0:e (lambda $1:e (inside:<e,<e,t>> $1 $0)))
inside :- PP/NP : (lambda $0:e (lambda $1:e (inside:<e,<e,t>> $1 $0)))
containing :- PP/NP : (lambda $0:e (lambda $1:e (around:<e,<e,t>> $1 $0)))
holding :- PP/NP : (lambda $0:e (lambda $1:e (around:<e,<e,t>> $1 $0)))
far from :- PP/NP : (lambda $0:e (lambda $1:e (far:<e,<e,t>> $1 $0)))
away from :- PP/NP : (lambda $0:e (lambda $1:e (far:<e,<e,t>> $1 $0)))
diagonal :- PP/NP : (lambda $0:e (lambda $1:e (diagonal:<e,<e,t>> $1 $0)))
diagonally :- PP/NP : (lambda $0:e (lambda $1:e (diagonal:<e,<e,t>> $1 $0)))
between :- PP/NP : (lambda $0:e (lambda $1:e (between:<e,<e,t>> $1 $0)))
in between :- PP/NP : (lambda $0:e (lambda $1:e (between:<e,<e,t>> $1 $0)))
right between :- PP/NP : (lambda $0:e (lambda $1:e (between:<e,<e,t>> $1 $0)))
in-between :- PP/NP : (lambda $0:e (lambda $1:e (between:<e,<e,t>> $1 $0)))
in the middle of :- PP/NP : (lambda $0:e (lambda $1:e (between:<e,<e,t>> $1 $0)))
in the middle of :- PP/NP : (lambda $0:e (lambda $1:e (amid:<e,<e,t>> $1 $0)))
in the center of :- PP/NP : (lambda $0:e (lambda $1:e (amid:<e,<e,t>> $1 $0)))
in the centre of :- PP/NP : (lambda $0:e (lambda $1:e (amid:<e,<e,t>> $1 $0)))
surrounded by :- PP/NP : (lambda $0:e (lambda $1:e (amid:<e,<e,t>> $1 $0)))
amid :- PP/NP : (lambda $0:e (lambda $1:e (amid:<e,<e,t>> $1 $0)))
surrounded by :- PP/NP : (lambda $0:e (lambda $1:e (near:<e,<e,t>> $1 $0)))
of :- PP/NP : (lambda $0:e (lambda $1:e (among:<e,<e,t>> $1 $0)))
out of :- PP/NP : (lambda $0:e (lambda $1:e (among:<e,<e,t>> $1 $0)))
among :- PP/NP : (lambda $0:e (lambda $1:e (among:<e,<e,t>> $1 $0)))
from the group of :- PP/NP : (lambda $0:e (lambda $1:e (among:<e,<e,t>> $1 $0)))
in the group of :- PP/NP : (lambda $0:e (lambda $1:e (among:<e,<e,t>> $1 $0)))
from the cluster of :- PP/NP : (lambda $0:e (lambda $1:e (among:<e,<e,t>> $1 $0)))
in the cluster of :- PP/NP : (lambda $0:e (lambda $1:e (among:<e,<e,t>> $1 $0)))

// "That has a mug behind it", "with a mug to its left", "behind it is a mug"
has :- PP/IT/(PP/NP)/NP : (lambda $0:e (lambda $1:<e,<e,t>> (lambda $2:e (lambda $3:e ($1 $3 $0)))))
with :- PP/IT/(PP/NP)/NP : (lambda $0:e (lambda $1:<e,<e,t>> (lambda $2:e (lambda $3:e ($1 $3 $0)))))
with :- PP/NP : (lambda $0:e (lambda $1:e (near:<e,<e,t>> $1 $0)))
has :- PP/ITS/NP : (lambda $0:e (lambda $1:<e,<e,t>> (lambda $2:e ($1 $0 $2))))
with :- PP/ITS/NP : (lambda $0:e (lambda $1:<e,<e,t>> (lambda $2:e ($1 $0 $2))))
its :- ITS/D : (lambda $0:<e,<e,t>> $0)
is :- N\PP/N : (lambda $0:<e,t> (lambda $1:<e,t> (lambda $2:e (and:<t*,t> ($0 $2) ($1 $2)))))
are :- N\PP/N : (lambda $0:<e,t> (lambda $1:<e,t> (lambda $2:e (and:<t*,t> ($0 $2) ($1 $2)))))

// Superlatives
farthest :- ADJ/D : (lambda $0:<e,<e,t>> (lambda $1:e (most:<<e,t>,<e,t>> (lambda $9:e ($0 $9 plane:e)) $1)))
furthest :- ADJ/D : (lambda $0:<e,<e,t>> (lambda $1:e (most:<<e,t>,<e,t>> (lambda $9:e ($0 $9 plane:e)) $1)))
most :- ADJ/D : (lambda $0:<e,<e,t>> (lambda $1:e (most:<<e,t>,<e,t>> (lambda $9:e ($0 $9 plane:e)) $1)))
far :- ADJ/D : (lambda $0:<e,<e,t>> (lambda $1:e (most:<<e,t>,<e,t>> (lambda $9:e ($0 $9 plane:e)) $1)))
all the way :- ADJ/D : (lambda $0:<e,<e,t>> (lambda $1:e (most:<<e,t>,<e,t>> (lambda $9:e ($0 $9 plane:e)) $1)))
from :- ADJ/D : (lambda $0:<e,<e,t>> (lambda $1:e (most:<<e,t>,<e,t>> (lambda $9:e ($0 $9 plane:e)) $1)))
closest :- ADJ/D : (lambda $0:<e,<e,t>> (lambda $1:e (most:<<e,t>,<e,t>> (lambda $9:e ($0 $9 plane:e)) $1)))
nearest :- ADJ/D : (lambda $0:<e,<e,t>> (lambda $1:e (most:<<e,t>,<e,t>> (lambda $9:e ($0 $9 plane:e)) $1)))
farther :- ADJ/D : (lambda $0:<e,<e,t>> (lambda $1:e (most:<<e,t>,<e,t>> (lambda $9:e ($0 $9 plane:e)) $1)))
further :- ADJ/D : (lambda $0:<e,<e,t>> (lambda $1:e (most:<<e,t>,<e,t>> (lambda $9:e ($0 $9 plane:e)) $1)))
most :- ADJ\D : (lambda $0:<e,<e,t>> (lambda $1:e (most:<<e,t>,<e,t>> (lambda $9:e ($0 $9 plane:e)) $1)))
farthest :- N/D/N : (lambda $0:<e,t> (lambda $1:<e,<e,t>> (lambda $2:e (and:<t*,t> ($0 $2) (most:<<e,t>,<e,t>> (lambda $9:e ($1 $9 plane:e)) $2)))))
furthest :- N/D/N : (lambda $0:<e,t> (lambda $1:<e,<e,t>> (lambda $2:e (and:<t*,t> ($0 $2) (most:<<e,t>,<e,t>> (lambda $9:e ($1 $9 plane:e)) $2)))))
leftmost :- ADJ : (lambda $0:e (most:<<e,t>,<e,t>> (lambda $9:e (left:<e,<e,t>> $9 plane:e)) $0))
left to right :- ADJ : (lambda $0:e (most:<<e,t>,<e,t>> (lambda $9:e (left:<e,<e,t>> $9 plane:e)) $0))
rightmost :- ADJ : (lambda $0:e (most:<<e,t>,<e,t>> (lambda $9:e (right:<e,<e,t>> $9 plane:e)) $0))
right to left :- ADJ : (lambda $0:e (most:<<e,t>,<e,t>> (lambda $9:e (right:<e,<e,t>> $9 plane:e)) $0))
frontmost :- ADJ : (lambda $0:e (most:<<e,t>,<e,t>> (lambda $9:e (front:<e,<e,t>> $9 plane:e)) $0))
backmost :- ADJ : (lambda $0:e (most:<<e,t>,<e,t>> (lambda $9:e (behind:<e,<e,t>> $9 plane:e)) $0))
rearmost :- ADJ : (lambda $0:e (most:<<e,t>,<e,t>> (lambda $9:e (behind:<e,<e,t>> $9 plane:e)) $0))
topmost :- ADJ : (lambda $0:e (most:<<e,t>,<e,t>> (lambda $9:e (top:<e,<e,t>> $9 plane:e)) $0))
uppermost :- ADJ : (lambda $0:e (most:<<e,t>,<e,t>> (lambda $9:e (top:<e,<e,t>> $9 plane:e)) $0))
highest :- ADJ : (lambda $0:e (most:<<e,t>,<e,t>> (lambda $9:e (top:<e,<e,t>> $9 plane:e)) $0))
bottommost :- ADJ : (lambda $0:e (most:<<e,t>,<e,t>> (lambda $9:e (bottom:<e,<e,t>> $9 plane:e)) $0))
lowest :- ADJ : (lambda $0:e (most:<<e,t>,<e,t>> (lambda $9:e (bottom:<e,<e,t>> $9 plane:e)) $0))
biggest :- ADJ : (lambda $0:e (most:<<e,t>,<e,t>> (lambda $9:e (large:<e,t> $9)) $0))
largest :- ADJ : (lambda $0:e (most:<<e,t>,<e,t>> (lambda $9:e (large:<e,t> $9)) $0))
smallest :- ADJ : (lambda $0:e (most:<<e,t>,<e,t>> (lambda $9:e (small:<e,t> $9)) $0))
last :- ADJ : (lambda $0:e (most:<<e,t>,<e,t>> (lambda $9:e (last:<e,t> $9)) $0))
closest :- ADJ : (lambda $0:e (most:<<e,t>,<e,t>> (lambda $9:e (near:<e,<e,t>> $9 you:e)) $0))
nearest :- ADJ : (lambda $0:e (most:<<e,t>,<e,t>> (lambda $9:e (near:<e,<e,t>> $9 you:e)) $0))
closer :- ADJ : (lambda $0:e (most:<<e,t>,<e,t>> (lambda $9:e (near:<e,<e,t>> $9 you:e)) $0))
nearer :- ADJ : (lambda $0:e (most:<<e,t>,<e,t>> (lambda $9:e (near:<e,<e,t>> $9 you:e)) $0))
closest :- ADJ/WHO : (lambda $0:e (lambda $1:e (most:<<e,t>,<e,t>> (lambda $9:e (near:<e,<e,t>> $9 $0)) $1)))
nearest :- ADJ/WHO : (lambda $0:e (lambda $1:e (most:<<e,t>,<e,t>> (lambda $9:e (near:<e,<e,t>> $9 $0)) $1)))
closer :- ADJ/WHO : (lambda $0:e (lambda $1:e (most:<<e,t>,<e,t>> (lambda $9:e (near:<e,<e,t>> $9 $0)) $1)))
nearer :- ADJ/WHO : (lambda $0:e (lambda $1:e (most:<<e,t>,<e,t>> (lambda $9:e (near:<e,<e,t>> $9 $0)) $1)))
closest to :- PP/NP : (lambda $0:e (lambda $1:e (most:<<e,t>,<e,t>> (lambda $9:e (near:<e,<e,t>> $9 $0)) $1)))
nearest to :- PP/NP : (lambda $0:e (lambda $1:e (most:<<e,t>,<e,t>> (lambda $9:e (near:<e,<e,t>> $9 $0)) $1)))
closer to :- PP/NP : (lambda $0:e (lambda $1:e (most:<<e,t>,<e,t>> (lambda $9:e (near:<e,<e,t>> $9 $0)) $1)))
nearer to :- PP/NP : (lambda $0:e (lambda $1:e (most:<<e,t>,<e,t>> (lambda $9:e (near:<e,<e,t>> $9 $0)) $1)))
nearest :- PP/NP : (lambda $0:e (lambda $1:e (most:<<e,t>,<e,t>> (lambda $9:e (near:<e,<e,t>> $9 $0)) $1)))
closest :- N/TO/N : (lambda $0:<e,t> (lambda $1:e (lambda $2:e (and:<t*,t> ($0 $2) (most:<<e,t>,<e,t>> (lambda $9:e (near:<e,<e,t>> $9 $1)) $2)))))
nearest :- N/TO/N : (lambda $0:<e,t> (lambda $1:e (lambda $2:e (and:<t*,t> ($0 $2) (most:<<e,t>,<e,t>> (lambda $9:e (near:<e,<e,t>> $9 $1)) $2)))))
farthest :- ADJ : (lambda $0:e (most:<<e,t>,<e,t>> (lambda $9:e (far:<e,<e,t>> $9 you:e)) $0))
furthest :- ADJ : (lambda $0:e (most:<<e,t>,<e,t>> (lambda $9:e (far:<e,<e,t>> $9 you:e)) $0))
farther :- ADJ : (lambda $0:e (most:<<e,t>,<e,t>> (lambda $9:e (far:<e,<e,t>> $9 you:e)) $0))
further :- ADJ : (lambda $0:e (most:<<e,t>,<e,t>> (lambda $9:e (far:<e,<e,t>> $9 you:e)) $0))
farthest :- ADJ/WHO : (lambda $0:e (lambda $1:e (most:<<e,t>,<e,t>> (lambda $9:e (far:<e,<e,t>> $9 $0)) $1)))
furthest :- ADJ/WHO : (lambda $0:e (lambda $1:e (most:<<e,t>,<e,t>> (lambda $9:e (far:<e,<e,t>> $9 $0)) $1)))
farther :- ADJ/WHO : (lambda $0:e (lambda $1:e (most:<<e,t>,<e,t>> (lambda $9:e (far:<e,<e,t>> $9 $0)) $1)))
further :- ADJ/WHO : (lambda $0:e (lambda $1:e (most:<<e,t>,<e,t>> (lambda $9:e (far:<e,<e,t>> $9 $0)) $1)))
farthest from :- PP/NP : (lambda $0:e (lambda $1:e (most:<<e,t>,<e,t>> (lambda $9:e (far:<e,<e,t>> $9 $0)) $1)))
furthest from :- PP/NP : (lambda $0:e (lambda $1:e (most:<<e,t>,<e,t>> (lambda $9:e (far:<e,<e,t>> $9 $0)) $1)))
farther from :- PP/NP : (lambda $0:e (lambda $1:e (most:<<e,t>,<e,t>> (lambda $9:e (far:<e,<e,t>> $9 $0)) $1)))
further from :- PP/NP : (lambda $0:e (lambda $1:e (most:<<e,t>,<e,t>> (lambda $9:e (far:<e,<e,t>> $9 $0)) $1)))
farthest away from :- PP/NP : (lambda $0:e (lambda $1:e (most:<<e,t>,<e,t>> (lambda $9:e (far:<e,<e,t>> $9 $0)) $1)))
furthest away from :- PP/NP : (lambda $0:e (lambda $1:e (most:<<e,t>,<e,t>> (lambda $9:e (far:<e,<e,t>> $9 $0)) $1)))
farther away from :- PP/NP : (lambda $0:e (lambda $1:e (most:<<e,t>,<e,t>> (lambda $9:e (far:<e,<e,t>> $9 $0)) $1)))
further away from :- PP/NP : (lambda $0:e (lambda $1:e (most:<<e,t>,<e,t>> (lambda $9:e (far:<e,<e,t>> $9 $0)) $1)))
farthest :- N/TO/N : (lambda $0:<e,t> (lambda $1:e (lambda $2:e (and:<t*,t> ($0 $2) (most:<<e,t>,<e,t>> (lambda $9:e (far:<e,<e,t>> $9 $1)) $2)))))
furthest :- N/TO/N : (lambda $0:<e,t> (lambda $1:e (lambda $2:e (and:<t*,t> ($0 $2) (most:<<e,t>,<e,t>> (lambda $9:e (far:<e,<e,t>> $9 $1)) $2)))))
to :- TO/WHO : (lambda $0:e $0)
from :- TO/WHO : (lambda $0:e $0)
to :- TO/NP : (lambda $0:e $0)
from :- TO/NP : (lambda $0:e $0)
