<tile id="X/ignored-key">
  <city no-such-key="true">N</city>
  <field city="N">EL ER SL SR WL WR</field>
</tile>
