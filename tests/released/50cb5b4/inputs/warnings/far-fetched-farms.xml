<tile id="X/far-fetched-farms">
  <road>E W</road>
  <field>WR NL</field>
  <field>NR EL</field>
  <field>ER SL SR WL</field>
</tile>
