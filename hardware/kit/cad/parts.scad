// One part, laid on the bed as it prints:  openscad -D 'part="arm"' -o arm.stl parts.scad
include <dimensions.scad>
use <console.scad>
use <mast.scad>
use <tray.scad>

part = "arm";

module upside_down(top) translate([0, 0, top]) rotate([0, 180, 0]) children();

if (part == "tray_back_left") tray_quarter(-1, 1);
else if (part == "tray_back_right") tray_quarter(1, 1);
else if (part == "tray_front_left") tray_quarter(-1, -1);
else if (part == "tray_front_right") tray_quarter(1, -1);
else if (part == "key") key();
else if (part == "foot") foot();
else if (part == "post") post();
else if (part == "arm") upside_down(arm_z + tenon.z) arm();
else if (part == "lamp_bracket") upside_down(bracket_top()) lamp_bracket();
else if (part == "lamp_left") upside_down(bar_top()) lamp_bar(-1);
else if (part == "lamp_right") upside_down(bar_top()) lamp_bar(1);
else if (part == "console_box") console_box();
else if (part == "console_lid") upside_down(0) off_deck() console_lid();
else assert(false, str("There is no part called ", part));
