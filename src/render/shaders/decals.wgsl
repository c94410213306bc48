// Paints decals on a patch, before it is lit. Their images hold sRGB values, and colours are premultiplied.

fn decorated(bare: Patch) -> Patch {
    var at = bare;
    if !DECALS {
        return at;
    }
    let along_x = vec4f(dpdx(at.position), 0);
    let along_y = vec4f(dpdy(at.position), 0);
    let cluster = cluster_of(at);
    for (var i = cluster.y; i < cluster.z; i++) {
        let decal = decals[cells[i]];
        let local = vec4f(at.position, 1) * decal.from_world;
        if any(abs(local) > vec3f(0.5)) {
            continue;
        }
        let uv = local.xy * vec2f(1, -1) + 0.5;
        let dx = (along_x * decal.from_world).xy;
        let dy = (along_y * decal.from_world).xy;
        let facing = dot(bare.plain_normal, unit(decal.from_world[2].xyz));
        let fade = saturate((facing - decal.normal_fade) / max(0.25 * (1 - decal.normal_fade), 1e-4) + decal.normal_fade);
        var weight = decal.color.a * fade * saturate((0.5 - abs(local.z)) * 20);
        var paint = decal.color.rgb;
        if decal.images.x >= 0 {
            let texel = textureSampleGrad(decal_images, clamped, uv, decal.images.x, dx, dy);
            paint *= to_light(texel.rgb / max(texel.a, 1e-4));
            weight *= texel.a;
        }
        at.albedo = mix(at.albedo, paint, weight * decal.albedo_mix);
        at.metallic *= 1 - weight * decal.albedo_mix;
        if decal.images.y >= 0 {
            let texel = textureSampleGrad(decal_images, clamped, uv, decal.images.y, dx, dy);
            let slope = (2 * texel.xy - texel.a) * decal.normal_strength * weight;
            let push = unit(decal.from_world[0].xyz) * slope.x + unit(decal.from_world[1].xyz) * slope.y;
            at.normal = unit(at.normal + push - at.normal * dot(at.normal, push));
        }
        if decal.images.z >= 0 {
            let texel = textureSampleGrad(decal_images, clamped, uv, decal.images.z, dx, dy);
            at.emission += to_light(texel.rgb / max(texel.a, 1e-4)) * texel.a * decal.color.rgb * decal.emission_energy * weight;
        }
    }
    return at;
}
