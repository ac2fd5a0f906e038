<?xml version="1.0" encoding="utf-8"?>
<defs>
  <expansion id="MILL_VALLEY">
    <title>Mühlental &amp; "friends"</title>
    <ref tile-set="valley"/>
    <implies element="wagon"/>
  </expansion>
  <tiles>
    <tile id="MV/gate">
      <city pennants="2" besieged="true" wagon-move="in">N</city>
      <road inn="true" wagon-move="in">S</road>
      <field city="N">EL ER SL</field>
      <field city="N" pig-herd="true">SR WL WR</field>
    </tile>
    <tile id="MV/Gate">
      <volcano/>
      <city resource="wine">E</city>
      <road>W</road>
      <field city="E">WR NL NR</field>
      <field city="E">SL SR WL</field>
    </tile>
    <tile id="MV/pilgrims">
      <monastery shrine="true" wagon-move="x y"/>
      <road wagon-move="x">N</road>
      <road wagon-move="y">E</road>
      <field>NR EL</field>
      <field>ER SL SR WL WR NL</field>
    </tile>
    <tile id="MV/ford" group="river" max="2">
      <city wagon-move="x">W</city>
      <road wagon-move="x">E</road>
      <river>N S</river>
      <field city="W">NL</field>
      <field city="W">SR</field>
      <field>NR EL</field>
      <field>ER SL</field>
    </tile>
    <tile id="MV/spur!">
      <city castle-base="false">S</city>
      <field city="S">WL WR</field>
      <field city="S">NL NR EL ER</field>
    </tile>
    <tile id="MV/underpass">
      <city>N S</city>
      <road tunnel="true">E W</road>
      <field city="N">EL ER</field>
      <field city="N">WL WR</field>
    </tile>
    <tile id="MV/minster" wind-rose="SW">
      <monastery wagon-move="x"/>
      <city wagon-move="x">N E S W</city>
    </tile>
    <tile id="MV/green">
      <garden/>
      <watchtower bonus="2/road"/>
      <city>N E</city>
      <city>S W</city>
      <field city="N S" flowers="blue blue">II</field>
    </tile>
    <tile id="MV/keep">
      <city>I</city>
      <road>N S</road>
      <field city="I">NR EL ER SL</field>
      <field>SR WL WR NL</field>
    </tile>
    <tile id="MV/lookout">
      <tower/>
      <flying-machine direction="NE"/>
      <fishhut>I</fishhut>
      <road>E</road>
      <road>S</road>
      <field>ER SL</field>
      <field>SR WL WR NL NR EL</field>
    </tile>
  </tiles>
  <sets>
    <tile-set id="valley:1">
      <ref tile="MV/gate" count="3"/>
      <ref tile="MV/Gate" count="1"/>
      <ref tile="MV/pilgrims" count="1"/>
      <ref tile="MV/ford" count="3"/>
      <ref tile="MV/spur!" count="1"/>
      <ref tile="MV/underpass" count="1"/>
      <ref tile="MV/minster" count="1"/>
      <ref tile="MV/keep" count="1"/>
      <ref tile="MV/lookout" count="1"/>
    </tile-set>
    <tile-set id="valley:2">
      <ref tile="MV/gate" count="3"/>
      <ref tile="MV/Gate" count="1"/>
      <ref tile="MV/pilgrims" count="1"/>
      <ref tile="MV/ford" count="3"/>
      <ref tile="MV/spur!" count="1"/>
      <ref tile="MV/underpass" count="1"/>
      <ref tile="MV/minster" count="1"/>
      <ref tile="MV/green" count="1"/>
      <ref tile="MV/lookout" count="1"/>
    </tile-set>
  </sets>
</defs>
