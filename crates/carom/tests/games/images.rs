use crate::*;

/// Red on the left, and blue on the right.
fn flag() -> Image {
    Image::from_rgba(2, 1, [Color::RED, Color::BLUE].map(Color::to_rgba).concat()).unwrap()
}

fn drawn(draw: impl Fn(&mut Canvas)) -> Image {
    Headless::new(Sketch(draw)).unwrap().picture().unwrap()
}

#[test]
fn png_and_jpeg_are_read_however_they_were_saved() -> carom::Result {
    for (format, name) in [("rgb24", "a.png"), ("rgba64be", "a.png"), ("yuvj420p", "a.jpg")] {
        let options = format!("-frames:v 1 -pix_fmt {format}");
        let image = Image::from_bytes(&made_by_ffmpeg("color=0x3060c0:s=20x10", &options, name))?;
        let pixel = image.pixel(5, 5).unwrap().to_rgba();
        let close = pixel.into_iter().zip([0x30, 0x60, 0xc0, 0xff]).all(|(a, b)| a.abs_diff(b) < 5);
        assert!(close && image.size() == Vec2::new(20.0, 10.0), "{format}: {pixel:?}");
    }
    Ok(())
}

#[test]
fn a_file_that_is_no_picture_is_refused() {
    let png = made_by_ffmpeg("testsrc", "-frames:v 1", "a.png");
    assert!(Image::from_bytes(b"GIF89a").unwrap_err().to_string().contains("PNG or a JPEG"));
    assert!(Image::from_bytes(&png[..png.len() / 2]).unwrap_err().to_string().contains("damaged"));
    assert!(flag().cells(0, 0).is_err());
}

#[test]
fn a_jpeg_that_is_cut_short_is_refused_whatever_else_it_carries() {
    let jpeg = made_by_ffmpeg("testsrc", "-frames:v 1", "a.jpg");
    // A camera puts a thumbnail, with an end marker, before the picture, and a phone a film after it.
    let whole = [&jpeg[..2], b"\xff\xe1\0\x06\xff\xda\xff\xd9", &jpeg[2..]].concat();
    assert!(Image::from_bytes(&[&whole[..], b"\xff\xda a film"].concat()).is_ok());
    for length in [3, 5, 100, whole.len() / 2, whole.len() - 10] {
        assert!(Image::from_bytes(&whole[..length]).unwrap_err().to_string().contains("cut short"));
    }
}

#[test]
fn stripes_that_are_shrunk_along_one_axis_are_an_even_grey() -> carom::Result {
    let stripes = |width, height, period: u32| {
        let shade = |n: u32| [Color::BLACK, Color::WHITE][(n / period % 2) as usize].to_rgba();
        Image::from_rgba(width, height, (0..width * height).flat_map(shade).collect())
    };
    let (upright, level) = (stripes(512, 40, 1)?, stripes(40, 512, 40)?);
    let picture = drawn(|canvas| {
        canvas.image(&upright, (0, 0, 67, 40));
        canvas.image(&level, (100, 0, 40, 67));
        // Shrunk along themselves, they stay sharp.
        canvas.image(&upright, (0, 80, 512, 5));
    });
    let red = |x, y| picture.pixel(x, y).unwrap().to_rgba()[0];
    assert!((0..67).all(|n| red(n, 20).abs_diff(128) < 3 && red(120, n).abs_diff(128) < 3));
    assert_eq!([red(10, 82), red(11, 82)], [0, 255]);
    Ok(())
}

#[test]
fn an_image_is_stretched_mirrored_and_faded_in_painters_order() {
    let picture = drawn(|canvas| {
        canvas.image(&flag(), (0, 0, 100, 10)).pixelated();
        canvas.image(&flag(), (0, 10, 100, 10)).pixelated().mirrored(true);
        canvas.image(&flag(), (0, 20, 100, 10)).alpha(0.2);
        canvas.rectangle((90, 0, 10, 10)).fill(Color::LIME);
    });
    let colors = [(49, 5), (50, 5), (95, 5), (49, 15), (100, 15), (5, 25)];
    let faded = Color::rgb(255, 204, 204);
    assert_eq!(
        colors.map(|(x, y)| picture.pixel(x, y).unwrap()),
        [Color::RED, Color::BLUE, Color::LIME, Color::BLUE, Color::WHITE, faded]
    );
}

#[test]
fn an_animation_goes_by_time_or_by_distance() -> carom::Result {
    let strip = Animation::new(Image::from_rgba(4, 1, vec![0; 16])?.cells(4, 1)?)?;
    assert_eq!([0.0, 0.3, 0.4].map(|time| strip.clone().fps(10.0).index(time)), [0, 3, 0]);
    assert_eq!([5.0, 15.0, -5.0].map(|x| strip.clone().every(40.0).index(x)), [0, 1, 3]);
    assert_eq!(strip.once().index(100.0), 3);
    Ok(())
}
