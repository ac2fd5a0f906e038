<tile id="X/repeated-half-side">
  <road>E W</road>
  <field>WR NL NR EL ER</field>
  <field>ER SL SR WL</field>
</tile>
