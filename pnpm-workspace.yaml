packages:
  - packages/*
  - examples/*
  - bench
linkWorkspacePackages: true
allowBuilds:
  '@swc/core': false
  '@parcel/watcher': false
minimumReleaseAge: 1440
