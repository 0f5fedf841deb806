<?xml version="1.0" encoding="UTF-8"?>

<net version="1.9" junctionCornerDetail="5" limitTurnSpeed="5.50">

    <location netOffset="0.00,0.00" convBoundary="0.00,0.00,400.00,240.00" origBoundary="0.00,0.00,400.00,240.00" projParameter="!"/>

    <edge id="-church" from="first" to="north" name="Church Road" priority="1">
        <lane id="-church_0" index="0" speed="13.89" length="120.00" shape="131.60,130.40 131.60,240.00"/>
    </edge>
    <edge id="-high1" from="first" to="west" name="High Street" priority="2">
        <lane id="-high1_0" index="0" speed="13.89" length="130.00" shape="122.80,124.80 0.00,124.80"/>
        <lane id="-high1_1" index="1" speed="13.89" length="130.00" shape="122.80,121.60 0.00,121.60"/>
    </edge>
    <edge id="-high2" from="second" to="first" name="High Street" priority="2">
        <lane id="-high2_0" index="0" speed="13.89" length="140.00" shape="262.80,124.80 137.20,124.80"/>
        <lane id="-high2_1" index="1" speed="13.89" length="140.00" shape="262.80,121.60 137.20,121.60"/>
    </edge>
    <edge id="-high3" from="east" to="second" name="High Street" priority="2">
        <lane id="-high3_0" index="0" speed="13.89" length="130.00" shape="400.00,124.80 277.20,124.80"/>
        <lane id="-high3_1" index="1" speed="13.89" length="130.00" shape="400.00,121.60 277.20,121.60"/>
    </edge>
    <edge id="-lane" from="market" to="second" name="Market Lane" priority="1">
        <lane id="-lane_0" index="0" speed="13.89" length="120.00" shape="271.60,0.00 271.60,109.60"/>
    </edge>
    <edge id="-station" from="south" to="first" name="Station Road" priority="1">
        <lane id="-station_0" index="0" speed="13.89" length="120.00" shape="131.60,0.00 131.60,109.60"/>
    </edge>
    <edge id="church" from="north" to="first" name="Church Road" priority="1">
        <lane id="church_0" index="0" speed="13.89" length="120.00" shape="128.40,240.00 128.40,130.40"/>
    </edge>
    <edge id="high1" from="west" to="first" name="High Street" priority="2">
        <lane id="high1_0" index="0" speed="13.89" length="130.00" shape="0.00,115.20 122.80,115.20"/>
        <lane id="high1_1" index="1" speed="13.89" length="130.00" shape="0.00,118.40 122.80,118.40"/>
    </edge>
    <edge id="high2" from="first" to="second" name="High Street" priority="2">
        <lane id="high2_0" index="0" speed="13.89" length="140.00" shape="137.20,115.20 262.80,115.20"/>
        <lane id="high2_1" index="1" speed="13.89" length="140.00" shape="137.20,118.40 262.80,118.40"/>
    </edge>
    <edge id="high3" from="second" to="east" name="High Street" priority="2">
        <lane id="high3_0" index="0" speed="13.89" length="130.00" shape="277.20,115.20 400.00,115.20"/>
        <lane id="high3_1" index="1" speed="13.89" length="130.00" shape="277.20,118.40 400.00,118.40"/>
    </edge>
    <edge id="lane" from="second" to="market" name="Market Lane" priority="1">
        <lane id="lane_0" index="0" speed="13.89" length="120.00" shape="268.40,109.60 268.40,0.00"/>
    </edge>
    <edge id="station" from="first" to="south" name="Station Road" priority="1">
        <lane id="station_0" index="0" speed="13.89" length="120.00" shape="128.40,109.60 128.40,0.00"/>
    </edge>

    <tlLogic id="first" type="static" programID="0" offset="0">
        <phase duration="27" state="rrrGGGgrrrGGGg"/>
        <phase duration="3"  state="rrryyyyrrryyyy"/>
        <phase duration="27" state="GGgrrrrGGgrrrr"/>
        <phase duration="3"  state="yyyrrrryyyrrrr"/>
    </tlLogic>
    <tlLogic id="second" type="static" programID="0" offset="10">
        <phase duration="27" state="GGgrrGGG"/>
        <phase duration="3"  state="yyyrryyy"/>
        <phase duration="27" state="rrrGGGrr"/>
        <phase duration="3"  state="rrryyyrr"/>
    </tlLogic>

    <junction id="east" type="dead_end" x="400.00" y="120.00" incLanes="high3_0 high3_1" intLanes="" shape="400.00,120.00 400.00,113.60 400.00,120.00"/>
    <junction id="first" type="traffic_light" x="130.00" y="120.00" incLanes="church_0 -high2_0 -high2_1 -station_0 high1_0 high1_1" intLanes="" shape="126.80,130.40 133.20,130.40 133.64,128.18 134.20,127.40 134.98,126.84 135.98,126.51 137.20,126.40 137.20,113.60 134.98,113.16 134.20,112.60 133.64,111.82 133.31,110.82 133.20,109.60 126.80,109.60 126.36,111.82 125.80,112.60 125.02,113.16 124.02,113.49 122.80,113.60 122.80,126.40 125.02,126.84 125.80,127.40 126.36,128.18 126.69,129.18">
        <request index="0"  response="00000000110000" foes="00000000110000"/>
        <request index="1"  response="11110001110000" foes="11111001110000"/>
        <request index="2"  response="11100101110000" foes="11100101110000"/>
        <request index="3"  response="00000000000000" foes="10000100000000"/>
        <request index="4"  response="00000000000000" foes="10001100000111"/>
        <request index="5"  response="00000000000000" foes="10001100000111"/>
        <request index="6"  response="01110000000000" foes="01111100000110"/>
        <request index="7"  response="01100000000000" foes="01100000000000"/>
        <request index="8"  response="11100001111000" foes="11100001111100"/>
        <request index="9"  response="11100001110010" foes="11100001110010"/>
        <request index="10" response="00000000000000" foes="00000001000010"/>
        <request index="11" response="00000000000000" foes="00001111000110"/>
        <request index="12" response="00000000000000" foes="00001111000110"/>
        <request index="13" response="00000000111000" foes="00001100111110"/>
    </junction>
    <junction id="market" type="dead_end" x="270.00" y="0.00" incLanes="lane_0" intLanes="" shape="270.00,0.00 266.80,0.00 270.00,0.00"/>
    <junction id="north" type="dead_end" x="130.00" y="240.00" incLanes="-church_0" intLanes="" shape="130.00,240.00 133.20,240.00 130.00,240.00"/>
    <junction id="second" type="traffic_light" x="270.00" y="120.00" incLanes="-high3_0 -high3_1 -lane_0 high2_0 high2_1" intLanes="" shape="277.20,126.40 277.20,113.60 274.98,113.16 274.20,112.60 273.64,111.82 273.31,110.82 273.20,109.60 266.80,109.60 266.36,111.82 265.80,112.60 265.02,113.16 264.02,113.49 262.80,113.60 262.80,126.40">
        <request index="0" response="00000000" foes="00010000"/>
        <request index="1" response="00000000" foes="00010000"/>
        <request index="2" response="11100000" foes="11110000"/>
        <request index="3" response="11000000" foes="11000000"/>
        <request index="4" response="11000111" foes="11000111"/>
        <request index="5" response="00000000" foes="00000100"/>
        <request index="6" response="00000000" foes="00011100"/>
        <request index="7" response="00000000" foes="00011100"/>
    </junction>
    <junction id="south" type="dead_end" x="130.00" y="0.00" incLanes="station_0" intLanes="" shape="130.00,0.00 126.80,0.00 130.00,0.00"/>
    <junction id="west" type="dead_end" x="0.00" y="120.00" incLanes="-high1_0 -high1_1" intLanes="" shape="0.00,120.00 0.00,126.40 0.00,120.00"/>

    <connection from="-high2" to="-church" fromLane="0" toLane="0" tl="first" linkIndex="3" dir="r" state="O"/>
    <connection from="-high2" to="-high1" fromLane="0" toLane="0" tl="first" linkIndex="4" dir="s" state="O"/>
    <connection from="-high2" to="-high1" fromLane="1" toLane="1" tl="first" linkIndex="5" dir="s" state="O"/>
    <connection from="-high2" to="station" fromLane="1" toLane="0" tl="first" linkIndex="6" dir="l" state="o"/>
    <connection from="-high3" to="-high2" fromLane="0" toLane="0" tl="second" linkIndex="0" dir="s" state="O"/>
    <connection from="-high3" to="-high2" fromLane="1" toLane="1" tl="second" linkIndex="1" dir="s" state="O"/>
    <connection from="-high3" to="lane" fromLane="1" toLane="0" tl="second" linkIndex="2" dir="l" state="o"/>
    <connection from="-lane" to="high3" fromLane="0" toLane="0" tl="second" linkIndex="3" dir="r" state="o"/>
    <connection from="-lane" to="-high2" fromLane="0" toLane="1" tl="second" linkIndex="4" dir="l" state="o"/>
    <connection from="-station" to="high2" fromLane="0" toLane="0" tl="first" linkIndex="7" dir="r" state="o"/>
    <connection from="-station" to="-church" fromLane="0" toLane="0" tl="first" linkIndex="8" dir="s" state="o"/>
    <connection from="-station" to="-high1" fromLane="0" toLane="1" tl="first" linkIndex="9" dir="l" state="o"/>
    <connection from="church" to="-high1" fromLane="0" toLane="0" tl="first" linkIndex="0" dir="r" state="o"/>
    <connection from="church" to="station" fromLane="0" toLane="0" tl="first" linkIndex="1" dir="s" state="o"/>
    <connection from="church" to="high2" fromLane="0" toLane="1" tl="first" linkIndex="2" dir="l" state="o"/>
    <connection from="high1" to="station" fromLane="0" toLane="0" tl="first" linkIndex="10" dir="r" state="O"/>
    <connection from="high1" to="high2" fromLane="0" toLane="0" tl="first" linkIndex="11" dir="s" state="O"/>
    <connection from="high1" to="high2" fromLane="1" toLane="1" tl="first" linkIndex="12" dir="s" state="O"/>
    <connection from="high1" to="-church" fromLane="1" toLane="0" tl="first" linkIndex="13" dir="l" state="o"/>
    <connection from="high2" to="lane" fromLane="0" toLane="0" tl="second" linkIndex="5" dir="r" state="O"/>
    <connection from="high2" to="high3" fromLane="0" toLane="0" tl="second" linkIndex="6" dir="s" state="O"/>
    <connection from="high2" to="high3" fromLane="1" toLane="1" tl="second" linkIndex="7" dir="s" state="O"/>

</net>
