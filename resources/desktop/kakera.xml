<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-kakera-scene">
    <comment>Kakera scene</comment>
    <sub-class-of type="application/json"/>
    <icon name="kakera"/>
    <glob pattern="*.kscene"/>
  </mime-type>
  <mime-type type="application/x-kakera-preset">
    <comment>Kakera preset</comment>
    <sub-class-of type="application/json"/>
    <icon name="kakera"/>
    <glob pattern="*.kfx.json"/>
  </mime-type>
</mime-info>
