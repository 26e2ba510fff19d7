appId: org.groundwork.workbench
productName: Groundwork
artifactName: ${name}-${version}-${os}-${arch}.${ext}
icon: resources/icon.png
directories:
  output: dist
  buildResources: resources
extraMetadata:
  productName: Groundwork
  desktopName: groundwork.desktop
publish: null

# Native packages are installed only for the system that builds, so an installer is built on its own system.
files:
  - out/{main,preload,renderer}/**
  - resources/icon.png
  - LICENSE
  - '!node_modules/better-sqlite3/{deps,src}/**'
  - '!node_modules/better-sqlite3/prebuilds/!(${platform}-${arch}).node'
  - '!node_modules/node-addon-api/**'

# Nearly all of the backend runs in worker threads and a child process, as ES modules with native code and WebAssembly.
# Plain files load there just as they do under Node, where they are tested. From an archive that is not assured.
asar: false

# Every native module is prebuilt on Node-API, which Electron shares with Node.
npmRebuild: false

electronFuses:
  # The ROS 2 adapter forks a Node process.
  runAsNode: true
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  # The page loads its modules from file: addresses.
  grantFileProtocolExtraPrivileges: true
  # Changing a fuse breaks the signature without which Apple silicon starts nothing.
  resetAdHocDarwinSignature: true

linux:
  target: [deb, AppImage]
  category: Science
  maintainer: Groundwork
  syncDesktopName: true

win:
  target: nsis

mac:
  target: dmg
  category: public.app-category.education
  extendInfo:
    NSLocalNetworkUsageDescription: Groundwork reaches the robot and its camera over the local network.
