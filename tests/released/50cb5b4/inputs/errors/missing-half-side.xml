<tile id="X/missing-half-side">
  <road>E W</road>
  <field>WR NR EL</field>
  <field>ER SL SR WL</field>
</tile>
