# WireViz source of docs/images/wiring.png. The Pi's pins are numbered by their places on its header.
metadata:
  title: dicetray

connectors:
  Pi:
    type: Raspberry Pi 4 or 5, 40-pin header
    pins: [17, 20, 24, 22, 18, 19, 23, 12, 29, 31, 36, 6, 11, 13, 15, 16, 37, 32, 33, 2]
    pinlabels: [3V3, GND, GPIO8, GPIO25, GPIO24, GPIO10, GPIO11, GPIO18, GPIO5, GPIO6, GPIO16, GND,
                GPIO17, GPIO27, GPIO22, GPIO23, GPIO26, GPIO12, GPIO13, 5V]
    show_pincount: false
  Display:
    type: ILI9341 or ST7789, 320 x 240, SPI
    pinlabels: [VCC, GND, CS, RESET, DC, MOSI, SCK, LED]
    show_pincount: false
  Driver:
    type: ULN2003A, on the breadboard
    pins: [1, 2, 3, 4, 5, 6, 7, 8, 16, 15, 14, 13, 12, 11, 10, 9]
    pinlabels: [IN1, IN2, IN3, IN4, IN5, IN6, IN7, GND, OUT1, OUT2, OUT3, OUT4, OUT5, OUT6, OUT7, COM]
    show_pincount: false
  Plus rail:
    type: the breadboard's red rail
    pinlabels: [5V]
    show_pincount: false
  Minus rail:
    type: the breadboard's blue rail
    pinlabels: [GND]
    show_pincount: false
  HOLD switch: &switch
    pinlabels: ["NO", COM]
    show_pincount: false
  PASS switch: *switch
  END TURN switch: *switch
  HOLD lamp: &lamp
    pinlabels: [minus, plus]
    show_pincount: false
  PASS lamp: *lamp
  END TURN lamp: *lamp
  green lamp: &led
    type: 5 mm LED
    pinlabels: [minus, plus]
    notes: 220 Ω in series with the long leg
    show_pincount: false
  amber lamp: *led
  light:
    type: two 5 V COB strips of 100 mm, in parallel
    pinlabels: [minus, plus]
    show_pincount: false
  piezo:
    type: passive piezo
    pinlabels: [minus, plus]
    notes: 1 kΩ across its two legs
    show_pincount: false

cables:
  Display wires: {colors: [OG, BK, YE, WH, GY, BU, GN, VT], notes: 150 mm at most, show_wirecount: false}
  Switch wires: {colors: [YE, BU, VT], show_wirecount: false}
  Signal wires: {colors: [YE, BU, VT, GN, OG, WH, GY], show_wirecount: false}
  Minus leads: {colors: [YE, BU, VT, GN, OG, WH, GY], show_wirecount: false}
  Plus leads: {colors: [RD], wirecount: 9, show_wirecount: false}
  Grounds: {colors: [BK], wirecount: 5, show_wirecount: false}

connections:
  - [Pi: [17, 20, 24, 22, 18, 19, 23, 12], Display wires: [1-8], Display: [VCC, GND, CS, RESET, DC, MOSI, SCK, LED]]
  - [Pi: [11, 13, 15, 16, 37, 32, 33], Signal wires: [1-7], Driver: [IN1, IN2, IN3, IN4, IN5, IN6, IN7]]
  - [Pi: [29], Switch wires: [1], HOLD switch: ["NO"]]
  - [HOLD switch: [COM], Grounds: [1], Minus rail: [GND]]
  - [Pi: [31], Switch wires: [2], PASS switch: ["NO"]]
  - [PASS switch: [COM], Grounds: [2], Minus rail: [GND]]
  - [Pi: [36], Switch wires: [3], END TURN switch: ["NO"]]
  - [END TURN switch: [COM], Grounds: [3], Minus rail: [GND]]
  - [Pi: [6], Grounds: [4], Minus rail: [GND]]
  - [Driver: [GND], Grounds: [5], Minus rail: [GND]]
  - [Driver: [OUT1], Minus leads: [1], HOLD lamp: [minus]]
  - [HOLD lamp: [plus], Plus leads: [1], Plus rail: [5V]]
  - [Driver: [OUT2], Minus leads: [2], PASS lamp: [minus]]
  - [PASS lamp: [plus], Plus leads: [2], Plus rail: [5V]]
  - [Driver: [OUT3], Minus leads: [3], END TURN lamp: [minus]]
  - [END TURN lamp: [plus], Plus leads: [3], Plus rail: [5V]]
  - [Driver: [OUT4], Minus leads: [4], green lamp: [minus]]
  - [green lamp: [plus], Plus leads: [4], Plus rail: [5V]]
  - [Driver: [OUT5], Minus leads: [5], amber lamp: [minus]]
  - [amber lamp: [plus], Plus leads: [5], Plus rail: [5V]]
  - [Driver: [OUT6], Minus leads: [6], light: [minus]]
  - [light: [plus], Plus leads: [6], Plus rail: [5V]]
  - [Driver: [OUT7], Minus leads: [7], piezo: [minus]]
  - [piezo: [plus], Plus leads: [7], Plus rail: [5V]]
  - [Driver: [COM], Plus leads: [8], Plus rail: [5V]]
  - [Pi: [2], Plus leads: [9], Plus rail: [5V]]
