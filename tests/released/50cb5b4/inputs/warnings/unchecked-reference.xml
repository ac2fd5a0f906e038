<tile-set id="more">
  <ref tile="BA/C" count="2"/>
</tile-set>
