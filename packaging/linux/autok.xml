<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-autok-project">
    <comment>AutoK project</comment>
    <comment xml:lang="ko">AutoK 프로젝트</comment>
    <sub-class-of type="application/zip"/>
    <icon name="autok"/>
    <glob pattern="*.autok"/>
  </mime-type>
</mime-info>
