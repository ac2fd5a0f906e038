<defs>
  <expansion id="CROPS">
    <title>Crops</title>
    <implies element="no-such-switch"/>
  </expansion>
  <tile id="X/unknown-switch">
    <field>NL NR EL ER SL SR WL WR</field>
  </tile>
</defs>
