<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-backlot-scene">
    <comment>Backlot scene</comment>
    <sub-class-of type="application/json"/>
    <icon name="backlot"/>
    <glob pattern="*.scene.json"/>
  </mime-type>
  <mime-type type="application/x-backlot-recording">
    <comment>Backlot recording</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="backlot"/>
    <glob pattern="*.blrec"/>
  </mime-type>
  <mime-type type="application/x-opendrive+xml">
    <comment>OpenDRIVE road network</comment>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.xodr"/>
  </mime-type>
  <mime-type type="application/x-sumo-net+xml">
    <comment>SUMO road network</comment>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.net.xml"/>
  </mime-type>
  <mime-type type="application/x-osm+xml">
    <comment>OpenStreetMap data</comment>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.osm"/>
  </mime-type>
  <mime-type type="application/x-osm+pbf">
    <comment>OpenStreetMap data, packed</comment>
    <glob pattern="*.osm.pbf"/>
  </mime-type>
</mime-info>
