#pragma once

#include "support/game.hpp"
#include "support/gltf.hpp"
#include "support/sound.hpp"

namespace osier::testing {

/// Every node type and system has a part in this scene; a new one joins many tests by being added to it.
inline constexpr const char* everything = R"($root = @Top
    $paint = { color = (0.2, 0.4, 1), roughness = 1, base_color_texture = "dot.png" }
    [Top] tags = [a] script_vars = { eye = @Eye } [Node3D] rotation_deg = (0, 400, 0) [/Node3D] [/Top]
    [Menu] [UiVLayout] size_ratio = (0.5, 1) [/UiVLayout] [/Menu] [Row] parent = @Menu [UiHLayout/] [/Row] [Cells] [UiGrid/] [/Cells] [Flow] [UiLayout/] [/Flow] [Gap] [UiNode/] [/Gap]
    [Sheet] parent = @Menu [UiPanel] size_px = (90, 40) style = { radius = 0.5 } [/UiPanel] [/Sheet] [Heading] parent = @Sheet [UiLabel] text = "Hi" h_size = fit v_size = fit [/UiLabel] [/Heading]
    [Blob] [UiShape/] [/Blob] [Health] [UiProgressBar/] [/Health] [Icon] [UiImage/] [/Icon] [Border] [UiNineSlice/] [/Border] [Pane] [UiScrollContainer/] [/Pane]
    [Spinner] [UiAnimatedImage] texture = "dot.png" size_px = (9, 9) animations = [{ frame_count = 2 }] [/UiAnimatedImage] [/Spinner]
    [Okay] [UiButton/] [/Okay] [Tick] [UiCheckbox/] [/Tick] [Volume] [UiSlider/] [/Volume] [Choice] [UiDropdown] options = [a, b] [/UiDropdown] [/Choice]
    [Logo] [UiImageButton/] [/Logo] [Plaque] [UiNineSliceButton/] [/Plaque] [Entry] [UiTextBox/] [/Entry] [Notes] [UiTextBlock/] [/Notes]
    [Hue] [UiColorPicker/] [/Hue] [Files] [UiTreeList] items = [a, { label = b parent = 0 }] [/UiTreeList] [/Files]
    [Lever] [Button2D/] [/Lever] [Chest] [ImageButton2D/] [/Chest] [Gate] [NineSliceButton2D/] [/Gate]
    [Song] [AudioPlayer] source = "s.wav" loop = true [/AudioPlayer] [/Song] [Chirp] [AudioPlayer2D] source = "s.wav" delay = 0.5 [/AudioPlayer2D] [/Chirp] [Hum] [AudioPlayer3D/] [/Hum]
    [Curtain2] [AudioMask2D/] [/Curtain2] [Curtain2s] parent = @Curtain2 [CollisionShape2D/] [/Curtain2s] [Cave2] [AudioEffectZone2D] echo = 0.3 [/AudioEffectZone2D] [/Cave2] [Cave2s] parent = @Cave2 [CollisionShape2D/] [/Cave2s]
    [Vent2] [AudioPortal2D] targets = [@Duct2] [/AudioPortal2D] [/Vent2] [Vent2s] parent = @Vent2 [CollisionShape2D/] [/Vent2s] [Duct2] [AudioPortal2D/] [/Duct2]
    [Curtain3] [AudioMask3D/] [/Curtain3] [Curtain3s] parent = @Curtain3 [CollisionShape3D/] [/Curtain3s] [Cave3] [AudioEffectZone3D] bounce = true [/AudioEffectZone3D] [/Cave3] [Cave3s] parent = @Cave3 [CollisionShape3D/] [/Cave3s]
    [Vent3] [AudioPortal3D] targets = [@Duct3] [/AudioPortal3D] [/Vent3] [Vent3s] parent = @Vent3 [CollisionShape3D/] [/Vent3s] [Duct3] [AudioPortal3D/] [/Duct3]
    [Marionette] [Puppet2D/] [/Marionette] [Hat] parent = @Marionette [PuppetAttachment2D/] [/Hat]
    [Face] [Webcam/] [/Face] [Portrait] [UiCameraStream] camera = @Face [/UiCameraStream] [/Portrait] [Inset] [UiSubView/] [/Inset] [Trailer] [UiVideoPlayer/] [/Trailer]
    [Map] [CameraStream2D] camera = @View [/CameraStream2D] [/Map] [Monitor] [CameraStream3D] camera = @Spare post_processing = [{ type = crt name = tube }] [/CameraStream3D] [/Monitor]
    [Doll] [SubView2D] visible = false [/SubView2D] [/Doll] [Held] parent = @Doll [Node3D/] [/Held] [Diorama] [SubView3D/] [/Diorama] [Film2] [VideoPlayer2D/] [/Film2] [Film3] [VideoPlayer3D/] [/Film3]
    [Sparks2] [ParticleEmitter2D] profile = "p.ppart" spawn_rate = 9 [/ParticleEmitter2D] [/Sparks2] [Sparks3] [ParticleEmitter3D] spawn_rate = 9 bursts = [{ time = 0.2 count = 3 }] [/ParticleEmitter3D] [/Sparks3]
    [Pond] [WaterBody2D] position = (0, -15) idle = chop [/WaterBody2D] [/Pond] [Lake] [WaterBody3D] position = (0, -1, 0) [/WaterBody3D] [/Lake]
    [Flat] [Node2D] position = (1, 2) [/Node2D] [/Flat]
    [Eye] parent = @Top [Camera3D] active = true [/Camera3D] [/Eye] [Spare] [Camera3D] active = true [/Camera3D] [/Spare]
    [Title] [Label2D] text = "Title" [/Label2D] [/Title] [Sign] parent = @Top [Label3D] text = "A [color=#f00]sign" [/Label3D] [/Sign]
    [View] [Camera2D] active = true target = @Claw smoothing = 0.2 dead_zone = (1, 1) limits = (-9e3, 9e3, 9e3, -9e3) [/Camera2D] [/View]
    [Far] [Parallax2D] y_sort = true repeat_size = (64, 0) [/Parallax2D] [/Far] [Dot] parent = @Far [Sprite2D] texture = "dot.png" z_index = -1 [/Sprite2D] [/Dot]
    [Blink] [AnimatedSprite2D] texture = "dot.png" animations = [{ frame_count = 2 fps = 7 }] [/AnimatedSprite2D] [/Blink]
    [Plate] [NineSlice2D] texture = "dot.png" [/NineSlice2D] [/Plate] [Card] [Sprite3D] texture = "dot.png" [/Sprite3D] [/Card]
    [Rope] [Line2D] points = [(0, 0), (9, 9)] [/Line2D] [/Rope] [Roof] [Polygon2D] points = [(0, 0), (9, 9), (18, 0)] [/Polygon2D] [/Roof]
    [Ground] [TileMap2D] tileset = "t.ptileset" width = 2 height = 1 tiles = [-1, 0] [/TileMap2D] [/Ground]
    [Slab2] [StaticBody2D] position = (0, -2) scale = (9, 1) [/StaticBody2D] [/Slab2] [Slab2s] parent = @Slab2 [CollisionShape2D/] [/Slab2s]
    [Crate2] [RigidBody2D] position = (0, 2) can_sleep = false [/RigidBody2D] [/Crate2] [Crate2s] parent = @Crate2 [CollisionShape2D/] [/Crate2s]
    [Lid2] [RigidBody2D] position = (0.7, 4) [/RigidBody2D] [/Lid2] [Lid2s] parent = @Lid2 [CollisionShape2D/] [/Lid2s]
    [Walker2] [CharacterBody2D] position = (-4, 0) velocity = (0.2, 0) [/CharacterBody2D] [/Walker2] [Walker2s] parent = @Walker2 [CollisionShape2D/] [/Walker2s]
    [Zone2] [Area2D]  [/Area2D] [/Zone2] [Zone2s] parent = @Zone2 [CollisionShape2D/] [/Zone2s]
    [Guard2] [BoneCollider2D] position = (1, 1) [/BoneCollider2D] [/Guard2] [Guard2s] parent = @Guard2 [CollisionShape2D/] [/Guard2s]
    [Wind2] [PhysicsForceEmitter2D/] [/Wind2] [Pin2] [PinJoint2D] a = @Crate2 b = @Lid2 enabled = false [/PinJoint2D] [/Pin2]
    [Fixed2] [FixedJoint2D] a = @Crate2 b = @Lid2 enabled = false [/FixedJoint2D] [/Fixed2]
    [Distance2] [DistanceJoint2D] a = @Crate2 b = @Lid2  [/DistanceJoint2D] [/Distance2]
    [Slab3] [StaticBody3D] position = (0, -2, 0) scale = (9, 1, 9) [/StaticBody3D] [/Slab3] [Slab3s] parent = @Slab3 [CollisionShape3D/] [/Slab3s]
    [Crate3] [RigidBody3D] position = (0, 2, 0) can_sleep = false [/RigidBody3D] [/Crate3] [Crate3s] parent = @Crate3 [CollisionShape3D/] [/Crate3s]
    [Lid3] [RigidBody3D] position = (0.7, 4, 0) [/RigidBody3D] [/Lid3] [Lid3s] parent = @Lid3 [CollisionShape3D/] [/Lid3s]
    [Walker3] [CharacterBody3D] position = (-4, 0, 0) velocity = (0.2, 0, 0) [/CharacterBody3D] [/Walker3] [Walker3s] parent = @Walker3 [CollisionShape3D/] [/Walker3s]
    [Zone3] [Area3D]  [/Area3D] [/Zone3] [Zone3s] parent = @Zone3 [CollisionShape3D/] [/Zone3s]
    [Guard3] [BoneCollider3D] position = (1, 1, 0) [/BoneCollider3D] [/Guard3] [Guard3s] parent = @Guard3 [CollisionShape3D/] [/Guard3s]
    [Wind3] [PhysicsForceEmitter3D/] [/Wind3] [Ball3] [BallJoint3D] a = @Crate3 b = @Lid3 enabled = false [/BallJoint3D] [/Ball3]
    [Hinge3] [HingeJoint3D] a = @Crate3 b = @Lid3 enabled = false [/HingeJoint3D] [/Hinge3]
    [Fixed3] [FixedJoint3D] a = @Crate3 b = @Lid3 enabled = false [/FixedJoint3D] [/Fixed3]
    [Distance3] [DistanceJoint3D] a = @Crate3 b = @Lid3  [/DistanceJoint3D] [/Distance3]
    [Dusk] [AmbientLight3D/] [/Dusk] [Sun] [RayLight3D/] [/Sun] [Bulb] [PointLight3D/] [/Bulb]
    [Heavens] [Sky3D] time_scale = 100 [/Sky3D] [/Heavens] [Stain] [Decal3D] albedo_texture = "dot.png" [/Decal3D] [/Stain]
    [Gloom] [AmbientLight2D/] [/Gloom] [Moon] [RayLight2D/] [/Moon] [Beam] [SpotLight2D/] [/Beam] [Candle] [PointLight2D] cast_shadows = true [/PointLight2D] [/Candle]
    [Hero] parent = @Top root_of = "m.glb" [/Hero]
    [Bend] parent = @Hero [AnimationPlayer] animation = "m.glb:anim[Bend]" playback = boomerang [/AnimationPlayer] [/Bend]
    [Swell] parent = @Hero [AnimationPlayer] animation = "m.glb:anim[Swell]" [/AnimationPlayer] [/Swell]
    [Arm] [Skeleton3D] skeleton = "arm.pskel3d" bones = { Hand = { scale = (2, 2, 2) } } [/Skeleton3D] [/Arm]
    [Grip] [BoneAttachment3D] skeleton = @Arm bone = 2 [/BoneAttachment3D] [/Grip]
    [Stones] parent = @Grip [MultiMeshInstance3D] mesh = "__cube__" material = $paint instances = [(1, 2, 3)] [/MultiMeshInstance3D] [/Stones]
    [Play] [AnimationPlayer] animation = "a.panim" bindings = { Arm = @Arm, Bulb = @Bulb } [/AnimationPlayer] [/Play]
    [Mixer] [AnimationTree] tree = "g.panimtree" parameters = { x = 0.4 } root_bone = Upper root_motion_target = @Top
        animations = [{ animation = "a.panim" bindings = { Arm = @Arm, Bulb = @Bulb } }, { animation = "m.glb:anim[Swell]" bindings = { Model = @Hero } },
                      { animation = "a.panim" bindings = { Arm = @Arm } speed = 2 }] [/AnimationTree] [/Mixer]
    [Goal] [IKTarget3D] skeleton = @Arm bone = Hand position = (1, 1, 0) [/IKTarget3D] [/Goal]
    [Braid] [PhysicsBoneChain3D] skeleton = @Arm bone = 2 stiffness = 0.1 [/PhysicsBoneChain3D] [/Braid]
    [Paw] parent = @Flat [Skeleton2D] skeleton = "paw.pskel2d" [/Skeleton2D] [/Paw] [Claw] [BoneAttachment2D] skeleton = @Paw bone = 1 [/BoneAttachment2D] [/Claw]
    [Prey] [IKTarget2D] skeleton = @Paw bone = 1 solver = fabrik [/IKTarget2D] [/Prey] [Tail] [PhysicsBoneChain2D] skeleton = @Paw bone = 1 [/PhysicsBoneChain2D] [/Tail])";

inline FileMap everything_files() {
    return {
        {"m.glb", rigged_model()},
        {"s.wav", wav_file(tone(440, 8))},
        {"arm.pskel3d", arm_skeleton},
        {"t.ptileset",
         R"(texture = "dot.png" tile_size = (1, 1) tiles = [{ id = 0 atlas = (0, 0) frames = [(1, 0)] }])"},
        {"paw.pskel2d", "[bone A] rest_rot = 1 [/bone]\n[bone B] parent = 0 rest_pos = (2, 0) [/bone]"},
        {"g.panimtree", R"([AnimationSlots] A B C [/AnimationSlots] [Parameters] x = 0 go = true [/Parameters]
    [Step] [SyncGroup] slots = [@A, @C] markers = [end] [/SyncGroup] [/Step]
    [Space] [BlendSpace2D] parameters = [x, x] inputs = [@A, @B, @C] positions = [(0, 0), (1, 0), (0, 1)] [/BlendSpace2D] [/Space]
    [Less] [Invert] input = @C [/Invert] [/Less]
    [Sum] [Add] base = @Space inputs = [@Less] weights = [x] mask = { bones = ["Lower/*"] } [/Add] [/Sum]
    [States] [StateMachine] states = [@Sum, @B] transitions = [{ to = @B when = "go and x < 1" exit_time = 0.7 fade = 0.3 }, { to = @Sum }] [/StateMachine] [/States]
    [Output] input = @States [/Output])"},
        {"p.ppart", "preset = spiral\nforce = (0, 1, 0)\ny = sin(t * tau) ^ 2 + params[0]\n"},
        {"dot.png", encode_png(placeholder_image()).value()},
        {"a.panim",
         clip("Arm = Skeleton3D\nBulb = PointLight3D",
              {{"0?",
                "@Arm {\nbone[1].rotation_deg = (0, 0, 0)\nposition = (0, 0, 0)\n}\n@Bulb { range = 1 modulate = (1, "
                "1, 1) }"},
               {"17",
                "@Arm {\nbone[1].rotation_deg = (0, 0, 80)\nposition = (4, 0, 0)\n}\n@Bulb { range = 9 modulate = (0, "
                "0, 0) }"},
               {"18",
                "@Bulb {\nset_var = { name = \"seen\", value = @Bulb.range }\nemit_signal = { name = \"end\" }\n}"}})}};
}

}  // namespace osier::testing
