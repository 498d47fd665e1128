"""Every number in the tracker that is set by hand. The thresholds of arrival are fitted instead."""

# Seconds.
STEP = 0.049  # at least, between the frames that are looked at
REST = 0.09  # for which thrown dice lie still before they are read
PATIENCE = 0.4  # for which a doubtful throw is read again before it is reported
LINGER = 1.5  # for which a throw waits on a hand that may hide some of it
HAND_REST = 0.5  # for which a hand in the tray keeps still before handling is reported
STALL = 0.3  # for which flashes, and repeats with dice in the air, are dropped
BLINK = 1.0  # of blindness, before it is reported
MEMORY = 8.0  # of motion maps that are kept, and the longest wait for any one reason
SEARCH_STEP = 0.25  # between searches for dice of unknown size

# Die edges.
SAME_PLACE = 0.5  # between two sightings of a die that has not moved
NUDGE = 1.0  # that a throw may push a lying die, which is still the same die if it shows the same face
STREAK = 2.0  # over which the blur of one rolling die may reach
KNOCK = 2.7  # that a lying die may roll when it is hit
REACH = 3.0  # from a thrown die, within which a hand or the edge of the picture may hide another

# Pixels, and shares of the picture's longer side.
DIE_PIXELS = 8.0  # a die's edge as the motion network sees it
USUAL_DIE = 1 / 24  # is assumed until one has been read
SMALLEST_DIE = 1 / 72  # that is looked for when the size is not known

# Grey levels, of 255.
CHANGE = 5  # the mean difference in a cell that makes the network look at it again
DARK = 16  # the brightest pixel of a picture that shows nothing

# Counts.
FLAT_DICE = 60  # that are remembered, to tell a cocked die by
MOST_PLACES = 200  # at which the maps lost sight of a die, that are remembered

# Ratios and probabilities.
LIKELY = 0.5  # from which a motion map is believed
MISSING = 0.25  # that a thrown die is missing, from which the tray asks
RESIZE = 1.25  # between the dice's size and the one assumed, at which the tracker changes its scale
DIMMED = 0.2  # of the light that there was, below which a dim picture is too dark
FLASH = 1.5  # times the light of the frame before, from which a frame is dropped
BLURRED = 0.4  # of the fine detail that there was, for as much coarse detail
NOISY = 0.05  # of the pixels that rise, and as many that fall, from one frame of a real camera to the next
