<tile id="X/late-city">
  <field city="N">EL ER SL SR WL WR</field>
  <city>N</city>
</tile>
