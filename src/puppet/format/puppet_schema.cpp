#include "puppet/format/schema.hpp"

namespace osier::puppet::format {

void describe_puppet(ObjectKeys& keys, Puppet& puppet, Meta& meta) {
    keys.group("meta", [&](Keys& inner) {
        inner.key("name", puppet.name);
        inner.key("version", meta.version);
        inner.key("rigger", meta.rigger);
        inner.key("artist", meta.artist);
        inner.key("copyright", meta.copyright);
        inner.key("licenseURL", meta.license_url);
        inner.key("contact", meta.contact);
        inner.key("reference", meta.reference);
        inner.key("thumbnailId", meta.thumbnail);
        inner.key("preservePixels", puppet.preserve_pixels);
    });
    keys.group("physics", [&](Keys& inner) {
        inner.key("pixelsPerMeter", puppet.pixels_per_meter);
        inner.key("gravity", puppet.gravity);
    });
    describe_nodes(keys, puppet);
    describe_parameters(keys, puppet.parameters);
    keys.list("automation", puppet.automation, describe_automation);
    describe_animations(keys, puppet.animations);
}

}  // namespace osier::puppet::format
